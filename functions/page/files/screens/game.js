// The screen that a game is played on: `#/game/KEY`.

import { hasCode, isOver } from "puzzlebox-client";
import { checkName, currentUser } from "../account/session.js";
import { variantName } from "../games/catalog.js";
import { exclusion } from "../play/fair-play.js";
import { LiveGame } from "../play/live-game.js";
import { outcome, resultPanel, rulesPanel } from "../play/panels.js";
import { gameStage, isGameKey } from "../play/stage.js";
import { chooseGame, settingsLike, start, takeOpened } from "../play/start.js";
import { keepCompany } from "../together/company.js";
import { ask } from "../ui/dialog.js";
import { badge, fill, h, icon, note, row } from "../ui/dom.js";
import { announce, button } from "../ui/feedback.js";
import { gameAddress } from "../ui/links.js";

/** @param {Visit} visit */
export async function gameScreen(visit) {
  if (!visit.id) return (await import("./join.js")).joinScreen(visit);
  const fresh = takeOpened(visit.id);
  const live = await LiveGame.open(visit.id, fresh, visit.signal).catch((error) => {
    if (!hasCode(error, "game_not_found", "missing_key")) throw error;
    return { error };
  });
  // A friend may have sent the address of their lobby in place of its invite link.
  if ("error" in live) return (await import("./join.js")).othersGameScreen(visit, live.error);
  if (live.game.race_key) {
    location.replace(gameAddress(live.game));
    return h("div");
  }
  const rivals = !live.game.daily && live.kind.rivals;
  if (!rivals) return playScreen(live);
  return playScreen(live, await keepCompany(live, rivals, Boolean(fresh)));
}

/** @param {LiveGame} live @param {import("../together/company.js").Company} [company] */
function playScreen(live, company) {
  const { kind, signal } = live;
  const mayHint = async () => !live.game.ranked || warnOfHint(live.game);
  const stage = gameStage(live, mayHint, company?.strip);
  const badges = h("p", { class: "badges" });
  const again = () => start(settingsLike(live.game));
  /** @param {() => unknown} action */
  const leaving = (action) => async () => (!company || (await company.mayLeave())) && action();
  const newButton = button([icon("again"), "New game"], leaving(again));
  const options = button(
    [icon("options"), "Options"],
    leaving(() => chooseGame(kind)),
  );
  let checkedPlayers = "";
  let hasResult = false;

  /** A game that lacks the remembered name shows a rename on another device. */
  async function followRename() {
    const { players } = live.game;
    if (players.includes(currentUser()?.name ?? "") || checkedPlayers === players.join("/")) return;
    checkedPlayers = players.join("/");
    await checkName();
    if (!signal.aborted) draw();
  }

  /** @param {Move[]} confirmed */
  function draw(confirmed = []) {
    const { game } = live;
    const isShared = game.players.length > 1;
    fill(badges, badge(variantName(game)), badge(game.ranked ? "Ranked" : "Unranked"));
    // Other settings make another game, which the guests would not be in.
    options.hidden = isShared && !isOver(game);
    stage.draw(confirmed);
    company?.draw(confirmed);
    if (isOver(game) && !hasResult) {
      hasResult = true;
      stage.showResult(company && isShared ? company.result() : resultPanel(game, again));
      announce([outcome(game), exclusion(game.fair_play)].join(" ").trim());
    }
    followRename();
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    if (event.key !== "F2" || !isGameKey(event)) return;
    event.preventDefault();
    newButton.click();
  }

  document.addEventListener("keydown", press, { signal });
  live.onChange = draw;
  draw();
  return h(
    "div",
    { class: `play ${kind.name}` },
    h("header", {}, h("h1", {}, kind.title), badges, row(newButton, options)),
    stage.element,
    h("div", { class: "side" }, stage.news, company?.panels, rulesPanel(kind, ["New", "F2"])),
  );
}

/** @param {Game} game */
function warnOfHint({ players, daily }) {
  const others = players.length > 1 ? ", for you and for everyone else in it" : "";
  return ask({
    title: "Take a hint?",
    body: [
      h(
        "p",
        {},
        `A hint makes this game unranked${others}: it earns no points and sets no best time.`,
      ),
      daily &&
        note("This is your only ranked try at today’s daily, so it won’t count for your streak."),
    ],
    accept: "Take the hint",
  });
}

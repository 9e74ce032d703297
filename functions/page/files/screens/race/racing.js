// A running race, for someone who has a game in it.

import { isOver } from "puzzlebox-client";
import { api, isMe } from "../../account/session.js";
import { presetName } from "../../games/catalog.js";
import { LiveGame } from "../../play/live-game.js";
import { outcome, rulesPanel } from "../../play/panels.js";
import { gameStage } from "../../play/stage.js";
import { barStrip } from "../../together/bars.js";
import { ask } from "../../ui/dialog.js";
import { badge, card, fill, h, note, row } from "../../ui/dom.js";
import { announce, button, showError } from "../../ui/feedback.js";
import { dateAndTime, exactTime } from "../../ui/words.js";
import { raceLink, rematchOffer } from "./parts.js";
import { standingsCard } from "./standings.js";
import { ordinal, raceTitle, score } from "./words.js";

/** @typedef {import("./live-race.js").LiveRace} LiveRace */

/** @param {LiveRace} live @param {AbortSignal} signal @returns {Promise<import("./screen.js").View>} */
export async function racingView(live, signal) {
  const own = await LiveGame.open(live.race.game_key ?? "", undefined, signal);
  own.limitTo(timeAllowed(live.race, own.game));
  const hasForfeited = () => own.game.hints > 0 || Boolean(live.mine?.forfeited);
  const strip = barStrip();
  const stage = gameStage(own, async () => hasForfeited() || warnOfHint(), strip.element);
  const standings = standingsCard(live);
  const drawResult = ownResult(live, own, stage.showResult);
  const badges = h("p", { class: "badges" });
  const giveUp = button("Give up", () => askToGiveUp(live, own));

  function draw() {
    const { race, mine } = live;
    fill(badges, badge(presetName(race)), hasForfeited() && badge("No place: hint"));
    giveUp.hidden = isOver(own.game);
    strip.draw(race.standings.map(barOf));
    standings.draw();
    drawResult();
    // The game may have ended in another tab.
    const hasEnded = mine && mine.status !== "ready" && mine.status !== "playing";
    if (hasEnded && !isOver(own.game)) catchUp();
  }

  let isCatchingUp = false;
  async function catchUp() {
    if (isCatchingUp) return;
    isCatchingUp = true;
    await own.queue.drained;
    if (!isOver(own.game)) await own.refresh().catch(showError);
    isCatchingUp = false;
  }

  own.onChange = (confirmed) => {
    stage.draw(confirmed);
    draw();
  };
  stage.draw();
  // A question about this game must not outlast it.
  signal.addEventListener("abort", () => document.querySelector("dialog")?.close());
  const element = h(
    "div",
    { class: `play ${own.kind.name}` },
    h("header", {}, h("h1", {}, raceTitle(live.race)), badges, row(giveUp)),
    stage.element,
    h(
      "div",
      { class: "side" },
      stage.news,
      standings.element,
      live.race.mode === "open" && card("Invite friends", raceLink(live.race)),
      rulesPanel(own.kind),
    ),
  );
  return { element, draw };
}

/** From the game's start to its own limit or the race's close. @param {Race} race @param {Game} game */
function timeAllowed({ closes_at, time_limit_secs }, { started_at }) {
  const untilClose = Date.parse(closes_at ?? "") - Date.parse(started_at ?? "");
  return Math.min(untilClose, (time_limit_secs ?? Infinity) * 1000);
}

/** The place in the list tells the player of a large race where they stand.
 * @param {Racer} racer @param {number} at @param {Racer[]} all */
function barOf(racer, at, all) {
  const isMine = isMe(racer);
  const isOut = ["lost", "expired", "left"].includes(racer.status);
  const position =
    isMine && racer.status === "playing" && all.length > 3 ? `${ordinal(at + 1)} · ` : "";
  return { ...racer, isMine, detail: isOut ? "Out" : `${position}${score(racer)}` };
}

/** Appears when the player is done and others are not. Gives the function that draws it.
 * @param {LiveRace} live @param {LiveGame} own @param {(panel: HTMLElement) => void} show */
function ownResult(live, own, show) {
  const { mode, closes_at } = live.race;
  const rematch = rematchOffer(live);
  const title = h("h2");
  const end = mode === "open" ? `on ${dateAndTime(closes_at ?? "")}` : "when everyone is done";
  const panel = h(
    "section",
    { class: "card result", tabindex: -1 },
    title,
    note(`Final places and replays come ${end}.`),
    rematch.news,
    row(rematch.button),
  );

  function words() {
    const { mine } = live;
    if (own.game.status !== "won")
      return mine?.status === "left" ? "You gave up" : outcome(own.game);
    const place = mine?.place ? ` (${ordinal(mine.place)}${mode === "open" ? " so far" : ""})` : "";
    return `Solved in ${exactTime(own.game.elapsed_ms)}${place}`;
  }

  function draw() {
    if (!isOver(own.game)) return;
    rematch.draw();
    if (title.textContent !== words()) announce(words());
    fill(title, words());
    if (panel.parentNode) return;
    panel.classList.add(own.game.status);
    show(panel);
  }

  return draw;
}

const warnOfHint = () =>
  ask({
    title: "Take a hint?",
    body: [
      h(
        "p",
        {},
        "A hint forfeits your place in this race. You can play on, and the others keep theirs.",
      ),
    ],
    accept: "Take the hint",
  });

/** @param {LiveRace} live @param {LiveGame} own */
async function askToGiveUp(live, own) {
  const hasLeft = await ask({
    title: "Give up?",
    body: [h("p", {}, "Your game ends, and you get no place. You can still watch the others.")],
    accept: "Give up",
    danger: true,
    submit: (signal) =>
      api.leaveRace(live.race.race_key, { signal }).catch((error) => {
        // Giving up can end the race, and that news can close the dialog before the answer comes.
        if (live.race.status !== "finished") throw error;
      }),
  });
  if (hasLeft && !own.signal.aborted) await live.refresh();
}

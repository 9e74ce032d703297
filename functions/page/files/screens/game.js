// The screen that a game is played on.

import { isOver } from "../client/api.js";
import { checkName, currentUser } from "../client/session.js";
import { variantName } from "../games/catalog.js";
import { exclusion } from "../play/fair-play.js";
import { LiveGame } from "../play/live-game.js";
import { invitePanel, outcome, playersPanel, resultPanel, rulesPanel } from "../play/panels.js";
import { chooseGame, settingsLike, start, takeOpened } from "../play/start.js";
import { ask } from "../ui/dialog.js";
import { card, fill, h, icon, note, row } from "../ui/dom.js";
import { announce, button, PRIMARY } from "../ui/feedback.js";
import { clockTime, counted } from "../ui/words.js";

const HURRY_MS = 30_000;

/** @param {Visit} visit */
export async function gameScreen({ id, signal }) {
  const live = await LiveGame.open(id, takeOpened(id), signal);
  const { kind } = live;
  const board = kind.board(live.game.state, play);
  const clock = gameClock(live, signal);
  const badges = h("p", { class: "badges" });
  const [result, advice, players] = [h("div"), h("div"), h("div")];
  const rivals = !live.game.daily && kind.rivals;
  const invite = rivals && invitePanel(live.game, rivals);
  const hintButton = button([icon("hint"), "Hint"], takeHint);
  const again = () => start(settingsLike(live.game));
  const newButton = button([icon("again"), "New game"], again);
  /** @type {Hint | undefined} */
  let hint;
  let shown = live.game;
  let checkedPlayers = "";

  /** A game that lacks the remembered name shows a rename on another device. */
  async function followRename() {
    const { players } = live.game;
    if (players.includes(currentUser()?.name ?? "") || checkedPlayers === players.join("/")) return;
    checkedPlayers = players.join("/");
    await checkName();
    if (!signal.aborted) draw();
  }

  /** @param {Move[]} moves */
  function play(...moves) {
    for (const move of moves) hint = hint && board.follow?.(hint, move);
    live.play(...moves);
  }

  async function takeHint() {
    if (live.game.ranked && !(await warnOfHint(live.game))) return;
    hint = await live.hint();
    draw();
    if (hint) announce(advice.querySelector("p")?.textContent ?? "");
  }

  const followHint = button("Play it", () => hint && play(hint.move), PRIMARY);
  const closeHint = button("Hide", () => {
    hint = undefined;
    draw();
  });
  const explanation = h("div", { class: "explanation" });
  advice.append(card("Hint", explanation, row(followHint, closeHint)));

  /** @param {Move[]} confirmed */
  function draw(confirmed = []) {
    const { game } = live;
    const playable = !isOver(game);
    if (!playable) hint = undefined;
    clock.draw();
    fill(badges, badge(variantName(game)), badge(game.ranked ? "Ranked" : "Unranked"));
    if (!hint && advice.contains(document.activeElement)) hintButton.focus();
    advice.hidden = !hint;
    fill(explanation, hint && board.explain(hint));
    // After the hint's card, which the board scrolls its hinted cell clear of.
    board.draw({ state: game.state, playable, pending: live.queue.pending, hint });
    hintButton.hidden = !playable;
    if (invite) invite.hidden = game.status !== "ready";
    fill(players, rivals && live.hasCompany && playersPanel(game, rivals));
    if (!playable && !result.firstChild) {
      const panel = result.appendChild(resultPanel(game));
      announce([outcome(game), exclusion(game.fair_play)].join(" ").trim());
      if (!document.querySelector("dialog")) panel.focus({ preventScroll: true });
    } else if (confirmed.length > 0) {
      announce(board.narrate(game.state, confirmed[confirmed.length - 1]));
    } else if (game.players.length > shown.players.length) {
      announce(`${game.players.at(-1)} joined. ${counted(game.players.length, "player")}.`);
    } else if (game.status !== shown.status && playable) {
      announce("The clock has started.");
    }
    shown = game;
    followRename();
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const isElsewhere = event.target instanceof Element && event.target.closest("input, dialog");
    if (isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "F2") newButton.click();
    else if (isOver(live.game)) return;
    else if (event.key.toLowerCase() === "h") hintButton.click();
    else if (!board.press?.(event.key)) return;
    event.preventDefault();
  }

  document.addEventListener("keydown", press, { signal });
  live.onChange = draw;
  live.onRefusal = () => {
    hint = undefined;
  };
  draw();
  const options = button([icon("options"), "Options"], () => chooseGame(kind));
  return h(
    "div",
    { class: `play ${kind.name}` },
    h("header", {}, h("h1", {}, kind.title), badges, row(newButton, options)),
    h(
      "div",
      { class: "stage" },
      h(
        "div",
        { class: "hud" },
        board.gauge,
        clock.element,
        row(...(board.tools ?? []), hintButton),
      ),
      board.element,
    ),
    h(
      "div",
      { class: "side" },
      h("div", { class: "news" }, result, advice),
      invite,
      players,
      rulesPanel(kind),
    ),
  );
}

/** @param {string} text */
const badge = (text) => h("span", { class: "badge" }, text);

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

/** Counts up, or down to a time limit. @param {LiveGame} live @param {AbortSignal} signal */
function gameClock(live, signal) {
  const { countdown } = live.kind;
  const time = h("b");
  const label = countdown ? "Time left" : "Time";
  const element = h(
    "p",
    { class: "gauge", role: "timer", "aria-label": label },
    icon("clock"),
    time,
  );
  const draw = () => {
    const left = Math.min(live.remainingMs, countdown?.limitMs ?? Infinity);
    const text = clockTime(countdown ? left + 999 : live.elapsedMs);
    if (time.textContent !== text) fill(time, text);
    element.classList.toggle("hurry", left < HURRY_MS);
  };
  const ticking = setInterval(draw, 200);
  signal.addEventListener("abort", () => clearInterval(ticking));
  return { element, draw };
}

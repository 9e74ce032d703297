// A board in play, with its clock, its keys, and the place for its hints and its result.

import { isOver } from "puzzlebox-client";
import { isDialogOpen } from "../ui/dialog.js";
import { card, fill, focusStart, h, icon, note, row } from "../ui/dom.js";
import { announce, button, PRIMARY } from "../ui/feedback.js";
import { shield } from "../ui/slips.js";
import { clockGauge } from "./clock.js";

/** A hint that takes longer than this says that it is on its way. */
const SLOW_HINT_MS = 400;

/** A key that is meant for the game, and not for a field or the browser. @param {KeyboardEvent} event */
export const isGameKey = ({ target, ctrlKey, metaKey, altKey }) =>
  !(target instanceof HTMLInputElement || isDialogOpen() || ctrlKey || metaKey || altKey);

/**
 * @param {import("./live-game.js").LiveGame} live
 * @param {() => Promise<boolean>} mayHint Says what a hint costs, and whether it is still wanted.
 * @param {Child} [strip] Stays in view with the clock.
 */
export function gameStage(live, mayHint, strip) {
  const board = live.kind.board(live.game.state, play);
  const clock = clockGauge(live, live.signal);
  const hintButton = button([icon("hint"), h("span", {}, "Hint")], takeHint);
  /** @type {Hint | undefined} */
  let hint;
  let isHintSlow = false;
  const followHint = button("Play it", () => hint && play(hint.move), PRIMARY);
  const closeHint = button("Hide", () => {
    hint = undefined;
    draw();
  });
  const explanation = h("div", { class: "explanation" });
  const choices = row(followHint, closeHint);
  const advice = h("div", { class: "advice" }, card("Hint", explanation, choices));
  const result = h("div");

  /** @param {Move[]} moves */
  function play(...moves) {
    for (const move of moves) hint = hint && board.follow?.(hint, move);
    live.play(...moves);
  }

  async function takeHint() {
    if (!hint && (await mayHint())) await fetchHint();
    if (!hint) return;
    bringIntoView(advice);
    announce(advice.querySelector("p")?.textContent ?? "");
  }

  async function fetchHint() {
    const slow = setTimeout(() => {
      isHintSlow = true;
      draw();
    }, SLOW_HINT_MS);
    hint = await live.hint();
    clearTimeout(slow);
    // The player may have gone back to the board, which is about to scroll.
    if (isHintSlow) [board.element, advice].forEach(shield);
    isHintSlow = false;
    live.onChange([]);
  }

  /** @param {HTMLElement} panel */
  function showResult(panel) {
    // A game can end under a tapping finger.
    result.append(shield(panel));
    bringIntoView(panel);
    if (!isDialogOpen()) panel.focus({ preventScroll: true });
  }

  /** Scrolls the board clear of a card; if it is too large for that, its hinted part.
   * @param {HTMLElement} panel */
  function bringIntoView(panel) {
    board.element.style.setProperty("--news", `${panel.offsetHeight}px`);
    for (const part of [panel, board.element, board.element.querySelector(".target")]) {
      if (part && part.clientHeight < innerHeight)
        part.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  }

  /** @param {Move[]} confirmed */
  function draw(confirmed = []) {
    const { state } = live.game;
    const playable = !isOver(live.game);
    if (!playable) hint = undefined;
    clock.draw();
    board.draw({ state, playable, pending: live.queue.pending, hint });
    if (!hint && advice.contains(document.activeElement)) focusStart();
    advice.hidden = !hint && !isHintSlow;
    choices.hidden = !hint;
    fill(explanation, hint ? board.explain(hint) : isHintSlow && note("Working out a hint…"));
    hintButton.hidden = !playable;
    const last = confirmed.at(-1);
    if (playable && last) announce(board.narrate(state, last));
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    if (!isGameKey(event) || isOver(live.game)) return;
    if (event.key.toLowerCase() === "h") hintButton.click();
    else if (!board.press?.(event.key)) return;
    event.preventDefault();
  }

  document.addEventListener("keydown", press, { signal: live.signal });
  live.onRefusal = () => {
    hint = undefined;
  };
  live.onOvertaken = () => {
    hint = undefined;
    shield(board.element);
  };
  const tools = row(...(board.tools ?? []), hintButton);
  const hud = h("div", { class: "hud" }, board.gauge, clock.element, tools, strip);
  return {
    element: h("div", { class: "stage" }, hud, board.element),
    news: h("div", { class: "news" }, result, advice),
    draw,
    showResult,
  };
}

// A board in play, with its clock, its keys and its hints.

import { isOver } from "puzzlebox-client";
import { card, fill, h, icon, row } from "../ui/dom.js";
import { announce, button, PRIMARY } from "../ui/feedback.js";
import { clockGauge } from "./clock.js";

/** A key that is meant for the game, and not for a field or the browser. @param {KeyboardEvent} event */
export const isGameKey = ({ target, ctrlKey, metaKey, altKey }) =>
  !(target instanceof Element && target.closest("input, dialog")) &&
  !(ctrlKey || metaKey || altKey);

/**
 * @param {import("./live-game.js").LiveGame} live
 * @param {() => Promise<boolean>} mayHint Says what a hint costs, and whether it is still wanted.
 * @param {Child} [strip] Stays in view with the clock.
 */
export function gameStage(live, mayHint, strip) {
  const board = live.kind.board(live.game.state, play);
  const clock = clockGauge(live, live.signal);
  const hintButton = button([icon("hint"), "Hint"], takeHint);
  /** @type {Hint | undefined} */
  let hint;
  const followHint = button("Play it", () => hint && play(hint.move), PRIMARY);
  const closeHint = button("Hide", () => {
    hint = undefined;
    draw();
  });
  const explanation = h("div", { class: "explanation" });
  const advice = h("div", {}, card("Hint", explanation, row(followHint, closeHint)));

  /** @param {Move[]} moves */
  function play(...moves) {
    for (const move of moves) hint = hint && board.follow?.(hint, move);
    live.play(...moves);
  }

  async function takeHint() {
    if (!(await mayHint())) return;
    hint = await live.hint();
    live.onChange([]);
    if (hint) announce(advice.querySelector("p")?.textContent ?? "");
  }

  /** @param {Move[]} confirmed */
  function draw(confirmed = []) {
    const { state } = live.game;
    const playable = !isOver(live.game);
    if (!playable) hint = undefined;
    clock.draw();
    if (!hint && advice.contains(document.activeElement)) hintButton.focus();
    advice.hidden = !hint;
    fill(explanation, hint && board.explain(hint));
    // After the hint's card, which the board scrolls its hinted cell clear of.
    board.draw({ state, playable, pending: live.queue.pending, hint });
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
  const tools = row(...(board.tools ?? []), hintButton);
  const hud = h("div", { class: "hud" }, board.gauge, clock.element, tools, strip);
  return { element: h("div", { class: "stage" }, hud, board.element), advice, draw };
}

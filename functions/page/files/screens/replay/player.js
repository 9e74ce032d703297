// A finished game, move by move.

import { requireKind } from "../../games/catalog.js";
import { card, figures, fill, h, icon, note, row, select } from "../../ui/dom.js";
import { exactTime } from "../../ui/words.js";

/** Moves that came in one batch share a time, and a long think is dull to watch. */
const PAUSE_MS = { least: 120, most: 1500 };

/** The parts that a screen lays out: the board with its controls, the figures, and the review.
 * @param {Replay} replay @param {AbortSignal} signal Stops the playing. */
export async function replayPlayer(replay, signal) {
  const kind = requireKind(replay.kind);
  const { moves } = replay;
  const recording = (await kind.loadRecorder()).record(replay);
  const board = kind.board(recording.sceneAt(0).state);
  const time = h("b");
  const caption = h("p", { class: "caption" });
  const scrubber = h("input", {
    type: "range",
    min: 0,
    max: moves.length,
    "aria-label": "Move",
    "data-start": true,
  });
  const speed = select(
    ["1", "2", "4"].map((times) => [times, `${times}×`]),
    "1",
  );
  speed.setAttribute("aria-label", "Speed");
  const playPause = h("button", {
    class: "button tool primary",
    onclick: () => (timer ? pause() : play()),
  });
  let [count, timer] = [0, 0];

  /** @param {number} wanted How many moves to show. */
  function show(wanted) {
    count = Math.max(0, Math.min(moves.length, wanted));
    board.draw(recording.sceneAt(count));
    showTarget();
    const text = count
      ? `Move ${count} of ${moves.length}. ${recording.caption(count - 1)}.`
      : "The start.";
    scrubber.value = String(count);
    scrubber.setAttribute("aria-valuetext", text);
    fill(caption, text);
    fill(time, exactTime(moves[count - 1]?.at_ms ?? 0));
  }

  /** Scrolls towards the latest move, but only as far as leaves the controls under the pointer.
   * They stick to the foot of the screen, so a tall board can pass behind them. */
  function showTarget() {
    const controlsAt = () => transport.getBoundingClientRect().top;
    const [before, pageAt] = [controlsAt(), scrollY];
    board.element.querySelector(".target")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    // Below the board's end they come unstuck, and rise with the page.
    if (controlsAt() < before) scrollBy(0, controlsAt() - before);
    if (Math.abs(controlsAt() - before) >= 1) scrollTo(scrollX, pageAt);
  }

  /** @param {string} name @param {string} label */
  function offer(name, label) {
    fill(playPause, icon(name));
    playPause.setAttribute("aria-label", label);
  }

  function pause() {
    clearTimeout(timer);
    timer = 0;
    offer("play", "Play");
  }

  function play() {
    if (count === moves.length) show(0);
    offer("pause", "Pause");
    awaitNextMove();
  }

  function awaitNextMove() {
    if (count === moves.length || signal.aborted) return pause();
    const gap = moves[count].at_ms - (moves[count - 1]?.at_ms ?? 0);
    const wait = Math.min(Math.max(gap, PAUSE_MS.least), PAUSE_MS.most) / Number(speed.value);
    timer = setTimeout(() => {
      show(count + 1);
      awaitNextMove();
    }, wait);
  }

  /** @param {number} wanted */
  function jump(wanted) {
    pause();
    show(wanted);
  }

  /** @param {string} name @param {string} label @param {number} by */
  const step = (name, label, by) =>
    h(
      "button",
      { class: "button tool", "aria-label": label, onclick: () => jump(count + by) },
      icon(name),
    );
  const ticks = recording.review?.moments.map(({ index, look }) =>
    h("i", { class: look, "--at": (index + 1) / moves.length }),
  );
  const transport = h(
    "div",
    { class: "transport" },
    h("div", { class: "track" }, scrubber, ticks),
    row(step("back", "Previous move", -1), playPause, step("next", "Next move", 1), speed),
    caption,
  );
  scrubber.oninput = () => jump(scrubber.valueAsNumber);
  jump(moves.length);

  const hud = h(
    "div",
    { class: "hud" },
    board.gauge,
    h("p", { class: "gauge" }, icon("clock"), time),
    row(...(board.tools ?? [])),
  );
  return {
    kind,
    showTarget,
    stage: h("div", { class: "stage" }, hud, board.element, transport),
    figures: figures([
      ["Time", exactTime(replay.elapsed_ms)],
      ["Moves", moves.length],
      ["Hints", replay.hints],
      ...recording.figures,
    ]),
    review: reviewCard(recording, jump),
  };
}

/** @param {Recording} recording @param {(count: number) => void} jump */
function reviewCard({ review }, jump) {
  if (!review) return null;
  const items = review.moments.map(({ index, look, label }) =>
    h(
      "li",
      { class: look },
      h("span", { class: "dot" }),
      h("button", { class: "link", onclick: () => jump(index + 1) }, `Move ${index + 1}`),
      label,
    ),
  );
  const list =
    items.length > 0 ? h("ul", { class: "moments" }, items) : h("p", {}, review.whenNone);
  return card("Review", list, note(review.note));
}

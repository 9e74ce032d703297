// The 15-puzzle's board. The API names the way that the blank goes; players think of the tile,
// which goes the opposite way.

import { fill, h } from "../../ui/dom.js";
import { counted } from "../../ui/words.js";

/** A finger that goes further than this has swiped, and not tapped. */
const SWIPE_PX = 14;

/** @type {Record<Direction, number[]>} */
const STEPS = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] };
/** @type {Record<string, Direction>} */
export const OPPOSITE = { up: "down", down: "up", left: "right", right: "left" };

/** Where the blank would go, or -1 at an edge. @param {number[]} tiles @param {Direction} direction */
function beside(tiles, direction) {
  const [side, blank] = [Math.sqrt(tiles.length), tiles.indexOf(0)];
  const [down, right] = STEPS[direction];
  const [row, col] = [Math.floor(blank / side) + down, (blank % side) + right];
  return Math.min(row, col) >= 0 && Math.max(row, col) < side ? row * side + col : -1;
}

/** The tiles, row after row, once `moves` are made. @param {number[][]} rows @param {SlideMove[]} moves */
export function tilesAfter(rows, moves) {
  const tiles = rows.flat();
  for (const { slide } of moves) {
    const [blank, next] = [tiles.indexOf(0), beside(tiles, slide)];
    if (next >= 0) [tiles[blank], tiles[next]] = [tiles[next], 0];
  }
  return tiles;
}

/** @param {SlideState} first @param {(...moves: SlideMove[]) => void} [play]
 * @returns {Board<SlideState, SlideMove, SlideHint>} */
export function fifteenBoard(first, play) {
  const side = first.tiles.length;
  let tiles = first.tiles.flat();
  const pieces = tiles
    .slice(1)
    .map((_, at) => h("button", { tabindex: -1, onclick: () => push(at + 1) }, at + 1));
  const label = play ? "Tiles. The arrow keys slide a tile into the gap." : "Tiles";
  const focus = play && { tabindex: 0, "data-start": true };
  const tray = h(
    "div",
    {
      class: "tray",
      role: "group",
      "aria-label": label,
      "data-sliding": true,
      "--side": side,
      ...focus,
    },
    pieces,
  );
  const count = h("b");

  /** @param {number} at */
  const place = (at) => [Math.floor(at / side), at % side];
  /** @param {number} at */
  const placeName = (at) => `row ${place(at)[0] + 1}, column ${place(at)[1] + 1}`;

  /** @param {Direction} direction @param {number} times */
  function slide(direction, times) {
    const isSolved = tiles.every((tile, at) => tile === (at + 1) % tiles.length);
    if (!isSolved && beside(tiles, direction) >= 0)
      play?.(...Array(times).fill({ slide: direction }));
  }

  /** Which way the gap must go to reach a tile in line with it, and how far.
   * @param {number} tile @returns {[Direction, number] | undefined} */
  function wayTo(tile) {
    const [[row, col], [gapRow, gapCol]] = [place(tiles.indexOf(tile)), place(tiles.indexOf(0))];
    if (row === gapRow) return [col < gapCol ? "left" : "right", Math.abs(col - gapCol)];
    return col === gapCol ? [row < gapRow ? "up" : "down", Math.abs(row - gapRow)] : undefined;
  }

  /** A tile in line with the gap takes those between along. @param {number} tile */
  function push(tile) {
    const way = wayTo(tile);
    if (way) slide(...way);
  }

  // A swipe towards the gap pushes the tile that it began on. Any other acts as an arrow key.
  listenToSwipes(tray, (towards, from) => {
    const tile = pieces.indexOf(/** @type {HTMLButtonElement} */ (from)) + 1;
    if (tile && wayTo(tile)?.[0] === OPPOSITE[towards]) push(tile);
    else slide(OPPOSITE[towards], 1);
  });

  return {
    element: tray,
    gauge: h("p", { class: "gauge" }, h("span", {}, "Moves "), count),

    draw({ state, playable, pending = [], hint }) {
      tray.classList.toggle("live", playable);
      tiles = tilesAfter(state.tiles, pending);
      fill(count, state.moves + pending.length);
      const target = hint && beside(tiles, hint.move.slide);
      pieces.forEach((piece, home) => {
        const at = tiles.indexOf(home + 1);
        piece.className = `tile ${at === home ? "home" : ""} ${at === target ? "target" : ""}`;
        piece.style.translate = `${place(at)[1] * 100}% ${place(at)[0] * 100}%`;
        piece.setAttribute("aria-label", `${home + 1}, ${placeName(at)}`);
      });
    },

    press(key) {
      const direction =
        key.startsWith("Arrow") && OPPOSITE[key.slice("Arrow".length).toLowerCase()];
      if (direction) slide(direction, 1);
      return Boolean(direction);
    },

    narrate(state, { slide }) {
      const now = state.tiles.flat();
      const moved = now[beside(now, OPPOSITE[slide])];
      return `${moved} ${OPPOSITE[slide]}. The gap is at ${placeName(now.indexOf(0))}.`;
    },

    explain: ({ move, solution, optimal }) => [
      h(
        "p",
        {},
        "Slide ",
        h("b", {}, tiles[beside(tiles, move.slide)]),
        ` ${OPPOSITE[move.slide]}.`,
      ),
      h(
        "p",
        { class: "note" },
        `${counted(solution.length, "move")} to go${optimal ? ", by the shortest way" : ""}.`,
      ),
    ],

    follow(hint, move) {
      const solution = hint.solution.slice(1);
      if (move.slide !== hint.move.slide || solution.length === 0) return undefined;
      return { ...hint, solution, move: { slide: solution[0] } };
    },
  };
}

/** @param {HTMLElement} tray @param {(towards: Direction, from: EventTarget | null) => void} onSwipe */
function listenToSwipes(tray, onSwipe) {
  /** @type {PointerEvent | undefined} */
  let start;
  let hasSwiped = false;
  tray.addEventListener("pointerdown", (event) => {
    [start, hasSwiped] = [event.pointerType === "mouse" ? undefined : event, false];
  });
  tray.addEventListener("pointermove", ({ x, y, pointerId, buttons }) => {
    if (hasSwiped || !buttons || start?.pointerId !== pointerId) return;
    const [right, down] = [x - start.x, y - start.y];
    hasSwiped = Math.hypot(right, down) > SWIPE_PX;
    if (!hasSwiped) return;
    if (Math.abs(right) > Math.abs(down)) onSwipe(right > 0 ? "right" : "left", start.target);
    else onSwipe(down > 0 ? "down" : "up", start.target);
  });
  // A browser may take a short swipe for a tap as well.
  tray.addEventListener("click", (event) => hasSwiped && event.detail && event.stopPropagation(), {
    capture: true,
  });
}

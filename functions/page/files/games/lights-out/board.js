// The Lights Out board: a button for each light.

import { fill, h } from "../../ui/dom.js";
import { capital, counted } from "../../ui/words.js";

const SIDE = 5;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {LightMove} move */
export const placeName = ({ row, col }) => `row ${row + 1}, column ${col + 1}`;

/** @param {LightMove} move */
export const indexOf = ({ row, col }) => row * SIDE + col;

/** The rows once `moves` are made. @param {string[]} lights @param {LightMove[]} moves */
export function lightsAfter(lights, moves) {
  /** @param {string} light @param {number} row @param {number} col */
  const after = (light, row, col) => {
    const flips = moves.filter((it) => Math.abs(it.row - row) + Math.abs(it.col - col) <= 1);
    return (light === "*") === (flips.length % 2 === 0) ? "*" : ".";
  };
  return lights.map((line, row) => [...line].map((light, col) => after(light, row, col)).join(""));
}

/** @param {LightState} _first @param {(move: LightMove) => void} [play]
 * @returns {Board<LightState, LightMove, LightHint>} */
export function lightsBoard(_first, play) {
  const count = h("b");
  /** The one light that Tab stops at. */
  let cursor = { row: 2, col: 2 };
  const buttons = Array.from({ length: SIDE * SIDE }, (_, at) => {
    const place = { row: Math.floor(at / SIDE), col: at % SIDE };
    const isCursor = at === indexOf(cursor);
    return h("button", {
      "aria-label": capital(placeName(place)),
      "data-start": Boolean(play) && isCursor,
      tabindex: isCursor ? 0 : -1,
      disabled: !play,
      onclick: () => play?.(place),
      onfocus: () => {
        buttons[indexOf(cursor)].tabIndex = -1;
        buttons[at].tabIndex = 0;
        cursor = place;
      },
    });
  });

  return {
    element: h("div", { class: "lights", role: "group", "aria-label": "Lights" }, buttons),
    gauge: h("p", { class: "gauge" }, h("span", {}, "Moves "), count),

    draw({ state, pending = [], hint, marks }) {
      const lights = lightsAfter(state.lights, pending).join("");
      fill(count, state.moves + pending.length);
      buttons.forEach((button, at) => {
        const isLit = lights[at] === "*";
        const mark = hint && at === indexOf(hint.move) ? "target" : (marks?.get(at) ?? "");
        button.className = `light ${isLit ? "lit" : ""} ${mark}`;
        button.setAttribute("aria-pressed", String(isLit));
      });
    },

    press(key) {
      if (!(key in ARROWS)) return false;
      const [row, col] = [cursor.row + ARROWS[key][0], cursor.col + ARROWS[key][1]];
      const isOnBoard = Math.min(row, col) >= 0 && Math.max(row, col) < SIDE;
      buttons[indexOf(isOnBoard ? { row, col } : cursor)].focus();
      return true;
    },

    narrate: ({ lights }) => `${counted(lights.join("").replaceAll(".", "").length, "light")} on.`,

    explain: ({ move, solution }) => [
      h("p", {}, `Press ${placeName(move)}.`),
      h("p", { class: "note" }, `${counted(solution.length, "press", "presses")} to go.`),
    ],

    // The order of presses does not matter, so any press of the solution keeps the rest.
    follow(hint, move) {
      const solution = hint.solution.filter((it) => indexOf(it) !== indexOf(move));
      const isOnTrack = solution.length > 0 && solution.length < hint.solution.length;
      return isOnTrack ? { move: solution[0], solution } : undefined;
    },
  };
}

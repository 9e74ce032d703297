// Plays a replay's slides again, to get each position.

import { inRows } from "../rows.js";
import { OPPOSITE, tilesAfter } from "./board.js";

/** @param {Schemas["FifteenReplay"]} replay @returns {Recording} */
export function record({ layout, moves, elapsed_ms }) {
  const slides = moves.map(({ move }) => move);
  return {
    sceneAt(count) {
      const tiles = inRows(tilesAfter(layout.tiles, slides.slice(0, count)), layout.tiles.length);
      return { state: { tiles, moves: count }, playable: false };
    },
    caption: (index) => `Slide a tile ${OPPOSITE[slides[index].slide]}`,
    figures: [["Moves/s", elapsed_ms > 0 ? ((moves.length * 1000) / elapsed_ms).toFixed(2) : "–"]],
  };
}

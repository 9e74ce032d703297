// Plays a replay's presses again, to get each position.

import { indexOf, lightsAfter, placeName } from "./board.js";

/** @param {LightReplay} replay @returns {Recording} */
export function record({ layout, moves, stats }) {
  const presses = moves.map(({ move }) => move);
  return {
    sceneAt: (count) => ({
      state: { lights: lightsAfter(layout.lights, presses.slice(0, count)), moves: count },
      playable: false,
      marks: new Map(count > 0 ? [[indexOf(presses[count - 1]), "target"]] : []),
    }),
    caption: (index) => `Press ${placeName(presses[index])}`,
    figures: [["Shortest", stats.shortest]],
  };
}

// The board after each guess of a replay.

import { capital } from "../../ui/words.js";
import { spoken, spokenScore } from "./board.js";

/** @param {Schemas["MastermindReplay"]} replay @returns {Recording} */
export function record({ layout: { secret }, moves, players, stats }) {
  const guesses = moves.map(({ player, move }, index) => ({
    code: move.guess,
    player: players.length > 1 ? player : undefined,
    ...stats.scores[index],
  }));
  return {
    sceneAt(count) {
      const shown = count === moves.length ? secret : undefined;
      return {
        state: { pegs: secret.length, guesses: guesses.slice(0, count), secret: shown },
        playable: false,
      };
    },
    caption: (index) => `${capital(spoken(guesses[index].code))}: ${spokenScore(guesses[index])}`,
    figures: [],
  };
}

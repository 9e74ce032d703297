import { counted } from "../../ui/words.js";
import { mastermindBoard, pegs } from "./board.js";

/** @type {Kind<CodeState, CodeMove, CodeHint>} */
export default {
  name: "mastermind",
  title: "Mastermind",
  pitch: "Break the colour code, alone or racing friends.",
  picture: () => ["RBGY", "OPBR", "CYMG"].map(pegs),
  help: {
    goal: "Find the secret before the clock runs out. Colours may repeat.",
    controls: [
      ["●", "Exact: right colour, right place"],
      ["○", "Near: right colour, wrong place"],
      ["Guess", "Pick or type colours, then Enter", "Tap colours, then Guess"],
      ["Change", "Pick a peg, then its colour", "Tap a peg, then its colour"],
    ],
  },
  presets: { easy: "4 pegs, 6 colours", standard: "8 pegs, 8 colours" },
  fields: { pegs: { label: "Pegs", usual: 5 }, colors: { label: "Colours", usual: 8 } },
  settingsLike: (state) => ({ pegs: state.pegs, colors: state.colors.length }),
  board: mastermindBoard,
  loadRecorder: () => import("./recording.js"),
  defeat: ({ winner }) => `${winner ?? "A rival"} won`,
  countdown: { limitMs: 300_000, endsAt: (state) => state.expires_at },
  rivals: {
    invitation: "Everyone gets the same secret code, and the first to break it wins.",
    lobbyNote: "Friends can join until anyone’s first guess, which starts the countdown for all.",
    standings({ guesses, rivals = [], winner }, me) {
      const players = [{ name: me, guesses: guesses.length }, ...rivals];
      const most = Math.max(10, ...players.map((player) => player.guesses));
      return players.map(({ name, guesses }) => ({
        name,
        progress: guesses / most,
        detail: counted(guesses, "guess", "guesses"),
        hasWon: name === winner,
      }));
    },
  },
};

// Plays a replay's moves again, to get each position.

import { capital, percent } from "../../ui/words.js";
import { inRows } from "../rows.js";
import { neighbours } from "./board.js";

const GUESSES = { forced_guess: "forced guess", needless_guess: "needless guess" };

/** Minesweeper's rules, on a board whose mines are known. */
class Minefield {
  /** @param {{board: string[], start?: number[] | null}} layout */
  constructor({ board, start }) {
    this.rows = board.length;
    this.cols = board[0].length;
    this.mines = [...board.join("")].map((square) => square === "*");
    /** @type {string[]} */
    this.squares = this.mines.map(() => ".");
    if (start) this.apply({ action: "reveal", row: start[0], col: start[1] });
  }

  /** @param {MinesMove} move */
  apply({ action, row, col }) {
    const { squares } = this;
    const at = row * this.cols + col;
    if (action === "reveal") this.#open([at]);
    else if (action === "flag" && squares[at] === ".") squares[at] = "F";
    else if (action === "unflag" && squares[at] === "F") squares[at] = ".";
    else if (action === "chord") {
      const around = neighbours(at, this.rows, this.cols);
      const flags = around.filter((other) => squares[other] === "F").length;
      if (squares[at] === String(flags)) this.#open(around);
    }
  }

  /** @param {number[]} cells */
  #open(cells) {
    for (const at of cells) {
      if (this.squares[at] !== ".") continue;
      const around = neighbours(at, this.rows, this.cols);
      this.squares[at] = this.mines[at]
        ? "X"
        : String(around.filter((it) => this.mines[it]).length);
      if (this.squares[at] === "0") cells.push(...around);
    }
  }

  /** @param {boolean} isOver */
  board(isOver) {
    const shown = this.squares.map((square, at) => {
      if (isOver && square === "." && this.mines[at]) return "*";
      return isOver && square === "F" && !this.mines[at] ? "f" : square;
    });
    return inRows(shown, this.cols).map((line) => line.join(""));
  }
}

/** @param {Schemas["RevealMark"]} mark */
function review({ verdict, risk, exact }) {
  if (verdict === "safe") return "safe by logic";
  if (risk === 1) return "a certain mine";
  return `${GUESSES[verdict]}, ${exact ? "" : "about "}${percent(risk)}% risk`;
}

/** @param {Schemas["MinesweeperReplay"]} replay @returns {Recording} */
export function record({ layout, moves, stats }) {
  let [field, played] = [new Minefield(layout), 0];
  const mines = field.mines.filter(Boolean).length;
  const reviews = new Map(stats.reveals.map((mark) => [mark.index, mark]));
  const guesses = stats.reveals.filter((mark) => mark.verdict !== "safe");
  /** @param {number} index */
  const cellOf = (index) => moves[index].move.row * field.cols + moves[index].move.col;

  return {
    sceneAt(count) {
      if (count < played) [field, played] = [new Minefield(layout), 0];
      while (played < count) field.apply(moves[played++].move);
      /** @type {Map<number, string>} */
      const marks = new Map();
      for (const { index, verdict } of guesses)
        if (index < count) marks.set(cellOf(index), verdict);
      if (count > 0) marks.set(cellOf(count - 1), `${marks.get(cellOf(count - 1)) ?? ""} target`);
      return {
        state: { mines, board: field.board(count === moves.length) },
        playable: false,
        marks,
      };
    },
    caption(index) {
      const [{ action, row, col }, mark] = [moves[index].move, reviews.get(index)];
      return `${capital(action)} row ${row + 1}, column ${col + 1}${mark ? `: ${review(mark)}` : ""}`;
    },
    figures: [
      ["3BV", stats.bbbv_solved === stats.bbbv ? stats.bbbv : `${stats.bbbv_solved}/${stats.bbbv}`],
      ["3BV/s", stats.bbbv_per_second?.toFixed(2) ?? "–"],
      ["Efficiency", stats.efficiency === null ? "–" : `${Math.round(stats.efficiency * 100)}%`],
      ["Safe reveals", stats.reveals.length - guesses.length],
    ],
    review: {
      moments: guesses.map((mark) => ({
        index: mark.index,
        look: mark.verdict,
        label: capital(review(mark)),
      })),
      whenNone: "No guesses: every reveal was safe by logic.",
      note: stats.reveals_complete
        ? "A guess is needless if another cell was known to be safe."
        : "The game was too long to review to its end.",
    },
  };
}

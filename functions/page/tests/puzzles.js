// Puzzles whose answers the tests know.

/** No cell of the first four rows floods, so every click there counts on its own. */
export const MINEFIELD = {
  kind: "minesweeper",
  layout: { board: ["......", "*.*.*.", "......", "*.*.*.", "......", "......", "......"] },
};

/** The safe cells of its first four rows, as reveals. */
export const SINGLE_REVEALS = MINEFIELD.layout.board
  .slice(0, 4)
  .flatMap((line, row) =>
    [...line].map((square, col) => square === "." && { action: "reveal", row, col }),
  )
  .filter(Boolean);

/** Opens the rest. */
export const FLOOD = { action: "reveal", row: 6, col: 0 };

/** Solved by pushing 3 and 6 up, after 1 and 2 left. */
export const TILES = {
  kind: "fifteen",
  layout: {
    tiles: [
      [0, 1, 2],
      [4, 5, 3],
      [7, 8, 6],
    ],
  },
};

export const CODE = { kind: "mastermind", layout: { secret: "RGBY", colors: 6 } };

/** Taller than any screen, and so full of mines that an opening stays small. */
export const TALL = { kind: "minesweeper", rows: 40, cols: 12, mines: 190 };
/** Every other row is mines, so each of the 72 safe cells is a move of its own. */
export const STRIPES = {
  kind: "minesweeper",
  layout: { board: Array.from({ length: 16 }, (_, row) => (row % 2 ? "." : "*").repeat(9)) },
};

/** Its safe cells, as reveals. */
export const STRIPE_REVEALS = Array.from({ length: 72 }, (_, at) => ({
  action: "reveal",
  row: 2 * Math.floor(at / 9) + 1,
  col: at % 9,
}));

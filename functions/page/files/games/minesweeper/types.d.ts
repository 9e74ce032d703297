type MinesMove = { action: "reveal" | "flag" | "unflag" | "chord"; row: number; col: number };
type MinesState = { rows: number; cols: number; mines: number; board: string[] };
type MinesHint = {
  move: MinesMove;
  certain: boolean;
  reason: string;
  probabilities: (number | null)[][];
  exact: boolean;
};

type MinesVerdict = "safe" | "forced_guess" | "needless_guess";
type MinesStats = {
  bbbv: number;
  bbbv_solved: number;
  bbbv_per_second: number | null;
  efficiency: number | null;
  reveals: { index: number; verdict: MinesVerdict; risk: number; exact: boolean }[];
  reveals_complete: boolean;
};

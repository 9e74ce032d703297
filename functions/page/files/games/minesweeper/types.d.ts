type MinesMove = Schemas["MinesweeperMove"];
/** A replay draws a game from less than the API's whole state. */
type MinesState = Pick<Schemas["MinesweeperState"], "rows" | "cols" | "mines" | "board">;
type MinesHint = Schemas["MinesweeperHint"];

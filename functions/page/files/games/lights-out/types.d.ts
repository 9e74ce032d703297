type LightMove = { row: number; col: number };
/** A string for each row: `*` is lit and `.` is dark. */
type LightState = { lights: string[]; moves: number };
type LightHint = { move: LightMove; solution: LightMove[] };

// The committed contract is that of the default build, which lacks this game.

type LightMove = { row: number; col: number };
/** A string for each row: `*` is lit and `.` is dark. */
type LightState = { lights: string[]; moves: number };
type LightHint = { move: LightMove; solution: LightMove[] };
type LightReplay = {
  layout: { lights: string[] };
  moves: { move: LightMove }[];
  stats: { shortest: number };
};

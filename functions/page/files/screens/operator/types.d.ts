// What the operator's routes answer.

interface Account extends Profile, HistoryPage {
  ban: { reason: string | null; at: string } | null;
  keys: DeviceKey[];
  identities: Identity[];
}

/** A win that waits in the review queue. */
interface QueuedWin {
  game_key: string;
  name: string;
  kind: string;
  preset: string | null;
  daily: boolean;
  elapsed_ms: number;
  points: number;
  won_at: string;
  fair_play: FairPlay;
  top_ten: { ranking: string; period: string } | null;
}

type DayFigures = { date: string } & Record<"sign_ups" | "players" | "games" | "wins", number>;

interface LogEntry {
  at: string;
  action: string;
  reason: string | null;
  name: string | null;
  game_key: string | null;
  detail: string | number | null;
}

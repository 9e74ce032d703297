// The shapes that the page's JSDoc refers to. /openapi.json describes the API's in full, and
// files/games/kind.d.ts what a game gives the page.

/** Each game has its own moves and hints; their types are in its folder. */
type Move = object;
type Hint = { move: Move };

type Settings = { kind: string; preset?: string; [setting: string]: unknown };
type Paged = { next_cursor: string | null };
type Query = Record<string, string | number | boolean | null | undefined>;

type Verdict = "fair" | "suspect" | "unfair" | "void";

/** Only a won ranked game has it. If `overruled`, the first reason is the operator's. */
type FairPlay = { verdict: Verdict; reasons: string[]; no_best_time?: true; overruled?: true };

interface GameSummary {
  game_key: string;
  kind: string;
  preset: string | null;
  status: "ready" | "playing" | "won" | "lost" | "expired";
  version: number;
  moves_made: number;
  ranked: boolean;
  players: string[];
  created_at: string;
  started_at: string | null;
  elapsed_ms: number;
  points: number;
  daily: boolean;
  date?: string;
  next_daily_at?: string;
  share?: string;
  hints: number;
  fair_play?: FairPlay;
  race_key?: string;
}

/** `state` depends on `kind`; each game's module narrows it. The client adds `etag`. */
interface Game<State = any> extends GameSummary {
  state: State;
  out_of_moves?: boolean;
  /** The key of the shared game that follows this one. */
  rematch?: string;
  etag?: string;
}

/** What anyone may know of a shared game. */
interface Invitation {
  kind: string;
  preset: string | null;
  host: string;
  players: string[];
  status: "open" | "full" | "started" | "finished";
}

/** The client adds `etag`. */
interface Race {
  race_key: string;
  kind: string;
  preset: string | null;
  mode: "live" | "open";
  status: "lobby" | "countdown" | "running" | "finished";
  version: number;
  host: string | null;
  closes_at: string | null;
  anyone_starts_in_ms?: number;
  starts_in_ms?: number;
  closes_in_ms?: number;
  max_players: number;
  time_limit_secs: number | null;
  quick: boolean;
  from_layout: boolean;
  joined: boolean;
  game_key: string | null;
  rematch: string | null;
  standings: Racer[];
  etag?: string;
}

interface Racer {
  name: string;
  status: GameSummary["status"] | "left";
  progress: number;
  elapsed_ms: number | null;
  place: number | null;
  forfeited?: true;
  fair_play?: Pick<FairPlay, "verdict">;
  game_key?: string;
}

type Member = { name: string; player_id: string };

interface Group {
  group_key: string;
  name: string;
  owner: string;
  members: Member[];
  max_members: number;
}

type HistoryPage = Paged & { games: GameSummary[]; unreadable?: { game_key: string }[] };

interface PublicProfile {
  name: string;
  player_id: string;
  partial?: boolean;
  points: number;
  stats: {
    kind: string;
    preset: string;
    played: number;
    won: number;
    best_time_ms: number | null;
    game_key: string | null;
  }[];
  streaks: { kind: string; current: number; longest: number }[];
}

interface Profile extends PublicProfile {
  created_at: string;
  next_rename_at: string | null;
}

interface DeviceKey {
  key_id: string;
  label: string | null;
  created_at: string;
  current: boolean;
  from_sign_in: boolean;
}

type Identity = { identity_id: string; issuer: string; subject: string; linked_at: string };

interface RankingEntry {
  rank: number;
  name: string;
  player_id?: string;
  value: number;
  game_key?: string;
  approximate?: boolean;
}

type RankingPage = Paged & { period: string; next_daily_at?: string; entries: RankingEntry[] };

interface Replay<Layout = any, M = any, Stats = any> extends Paged {
  kind: string;
  layout: Layout;
  players: string[];
  winner: string | null;
  elapsed_ms: number;
  moves: { player: string; at_ms: number; move: M }[];
  stats: Stats;
  daily: boolean;
  hints: number;
  fair_play?: FairPlay;
}

type Child = Node | string | number | null | undefined | false;

/** What the address gives a screen. `signal` fires when the player leaves it. */
type Visit = { id: string; query: URLSearchParams; signal: AbortSignal };

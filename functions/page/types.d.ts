// The shapes that the page's JSDoc refers to. The API's come from its contract, through the client,
// and files/games/kind.d.ts says what a game gives the page.

type Schemas = import("puzzlebox-client").Schemas;

type Game = import("puzzlebox-client").Game;
type GameSummary = Schemas["GameSummary"];
type Move = Schemas["Move"];
type Hint = Schemas["GameHint"];
type Replay = Schemas["Replay"];
type FairPlay = Schemas["FairPlay"];
type Verdict = Schemas["Verdict"];
type Invitation = Schemas["Invitation"];

type Race = import("puzzlebox-client").Race;
type Racer = Schemas["Standing"];
type Group = Schemas["Group"];
type Member = Schemas["Member"];

type Profile = Schemas["Profile"];
type PublicProfile = Schemas["PublicProfile"];
type DeviceKey = Schemas["ListedKey"];
type Identity = Schemas["LinkedIdentity"];

type RankingName = Schemas["RankingName"];
type RankingEntry = Schemas["RankingEntry"];

/** A request for a game as a form puts it together. The server judges it. */
type Settings = { kind: string; preset?: string; [setting: string]: unknown };
type Paged = { next_cursor: string | null };

type Child = Node | string | number | null | undefined | false;

/** What the address gives a screen. `signal` fires when the player leaves it. */
type Visit = { id: string; query: URLSearchParams; signal: AbortSignal };

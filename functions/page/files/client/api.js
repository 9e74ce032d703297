// A client for Puzzlebox's /v1 API. It imports nothing, so you can copy it into your own page:
//
//   const api = new Client("https://your-stack.example/");
//   api.key = (await api.signUp("Ada")).user_key;
//   const game = await api.newGame({ kind: "minesweeper" });
//   const moves = new MoveQueue(api, game.game_key);
//   moves.follow(game);
//   moves.onGame = (game) => console.log(game.state.board);
//   moves.push({ action: "reveal", row: 4, col: 4 });

const TIMEOUT_MS = 30_000;
const LONGEST_WAIT_MS = 10_000;
const MAX_BATCH = 500;

/** The API's `{code, message}`. `status` is 0 if no answer came. */
export class ApiError extends Error {
  /** @param {number} status @param {string} code @param {string} message */
  constructor(status, code, message) {
    super(message);
    this.status = status;
    this.code = code;
  }

  /** Whether the same request may soon succeed. A spent quota lasts up to an hour, so it won't. */
  get isPassing() {
    return this.code !== "over_quota" && [0, 429, 500, 502, 503, 504].includes(this.status);
  }
}

export class Client {
  /** The user key. @type {string | undefined} */
  key;
  /** Hears how many requests are being retried, and why the latest is.
   * @type {(count: number, cause?: ApiError) => void} */
  onRetrying = () => {};
  #retrying = 0;

  /** @param {string} base Where Puzzlebox is served. */
  constructor(base) {
    this.base = base;
  }

  /** Never repeated: a second try would find the name taken by the first.
   * @param {string} name @returns {Promise<{name: string, user_key: string}>} */
  signUp(name) {
    return this.request("POST", "v1/users", { body: { name }, tries: 1 });
  }

  /** @param {Settings} settings @returns {Promise<Game>} */
  newGame(settings) {
    return this.request("POST", "v1/games", { body: settings, headers: idempotent(randomId()) });
  }

  /** @param {string} gameKey @returns {Promise<Game>} */
  game(gameKey) {
    return this.request("GET", gamePath(gameKey));
  }

  /** Null if nothing changed. @param {Game} game @returns {Promise<Game | null>} */
  changed({ game_key, etag = "" }) {
    const headers = { "If-None-Match": etag };
    return this.request("GET", gamePath(game_key), { headers });
  }

  /** @param {string} gameKey @returns {Promise<Game>} */
  join(gameKey) {
    return this.request("POST", `${gamePath(gameKey)}/players`);
  }

  /** Retried until the server answers. @param {string} gameKey @param {Batch} batch
   * @returns {Promise<Game>} */
  move(gameKey, { id, moves, after }) {
    const headers = after === undefined ? idempotent(id) : {};
    const options = { body: { moves, after }, headers, tries: Infinity };
    return this.request("POST", `${gamePath(gameKey)}/moves`, options);
  }

  /** @param {string} gameKey @returns {Promise<Hint>} */
  hint(gameKey) {
    return this.request("POST", `${gamePath(gameKey)}/hint`);
  }

  /** @param {string} gameKey @returns {Promise<Replay>} */
  replay(gameKey) {
    return this.#allPages(`${gamePath(gameKey)}/replay`, "moves");
  }

  /** @param {string} name @param {Query} query @returns {Promise<Paged & {entries: RankingEntry[]}>} */
  ranking(name, query) {
    return this.request("GET", `v1/rankings/${encodeURIComponent(name)}`, { query });
  }

  /** @returns {Promise<Profile>} */
  profile() {
    return this.request("GET", "v1/me");
  }

  /** @param {Query} query @returns {Promise<HistoryPage>} */
  history(query) {
    return this.request("GET", "v1/me/games", { query });
  }

  /** @returns {Promise<object>} */
  exportAccount() {
    return this.#allPages("v1/me/export", "games", "unreadable");
  }

  /** The first try ends the old key; only its Idempotency-Key gets the new one again.
   * @returns {Promise<{user_key: string}>} */
  replaceKey() {
    return this.request("POST", "v1/me/key", { headers: idempotent(randomId()), tries: 20 });
  }

  /** A large account takes several requests; each but the last answers 503. */
  async deleteAccount() {
    await this.request("DELETE", "v1/me", { tries: 20 });
  }

  /**
   * Sends a request, and the very same again after a failure that may pass.
   * @param {string} method @param {string} path
   * @param {{query?: Query, body?: object, headers?: Record<string, string>, tries?: number}} options
   * @returns {Promise<any>}
   */
  async request(method, path, { query = {}, body, headers = {}, tries = 4 } = {}) {
    const url = new URL(path, this.base);
    for (const [name, value] of Object.entries(query)) {
      if (value) url.searchParams.set(name, String(value));
    }
    if (this.key) headers = { ...headers, Authorization: `Bearer ${this.key}` };
    if (body) headers = { ...headers, "Content-Type": "application/json" };

    let failures = 0;
    try {
      for (;;) {
        const answer = await exchange(url, { method, headers, body: JSON.stringify(body) });
        if (!answer.error) return answer.value;
        if (!answer.error.isPassing || failures + 1 === tries) throw answer.error;
        if (failures++ === 0) this.onRetrying(++this.#retrying, answer.error);
        // The jitter keeps clients that failed together from coming back together.
        const backoff = Math.min(250 * 2 ** failures, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2);
        await new Promise((wake) => setTimeout(wake, Math.max(backoff, answer.waitMs ?? 0)));
      }
    } finally {
      if (failures > 0) this.onRetrying(--this.#retrying);
    }
  }

  /** The first page, with `lists` gathered from them all. @param {string} path @param {string[]} lists */
  async #allPages(path, ...lists) {
    const all = await this.request("GET", path);
    while (all.next_cursor) {
      const page = await this.request("GET", path, { query: { cursor: all.next_cursor } });
      for (const list of lists) all[list] = (all[list] ?? []).concat(page[list] ?? []);
      all.next_cursor = page.next_cursor;
    }
    return all;
  }
}

/** @typedef {{id: string, moves: Move[], after?: number}} Batch */

/**
 * Sends one game's moves in order, a request at a time; those made meanwhile go together in the
 * next. A batch says how many moves it comes `after`, so it counts once however late it is
 * repeated. Until `follow` gives that number, a batch's id is its Idempotency-Key instead.
 */
export class MoveQueue {
  /** Hears the game after each batch. @type {(game: Game, confirmed: Move[]) => void} */
  onGame = () => {};
  /** Hears a refusal, after which the queue is empty. @type {(error: unknown) => void} */
  onRefusal = () => {};
  /** @type {number | undefined} */
  #movesMade;

  /** @param {Client} client @param {string} gameKey @param {Batch[]} batches Any left unsent. */
  constructor(client, gameKey, batches = []) {
    this.client = client;
    this.gameKey = gameKey;
    /** The first is on its way. */
    this.batches = batches;
    /** Resolves when the queue is empty. */
    this.drained = this.#send();
  }

  /** The moves that the server has not confirmed. */
  get pending() {
    return this.batches.flatMap((batch) => batch.moves);
  }

  /** Takes `game` as what the next moves are chosen on. Call it again with the game that you fetch
   * after a refusal. @param {Game} game */
  follow(game) {
    this.#movesMade = game.moves_made;
  }

  /** @param {Move[]} moves */
  push(...moves) {
    const waiting = this.batches.slice(1).at(-1);
    if (waiting && waiting.moves.length + moves.length <= MAX_BATCH) waiting.moves.push(...moves);
    else if (this.batches.push(this.#nextBatch(moves)) === 1) this.drained = this.#send();
  }

  /** @param {Move[]} moves @returns {Batch} */
  #nextBatch(moves) {
    const last = this.batches.at(-1) ?? { after: this.#movesMade, moves: [] };
    const after = last.after === undefined ? undefined : last.after + last.moves.length;
    return { id: randomId(), moves, after };
  }

  async #send() {
    try {
      while (this.batches.length > 0) {
        const batch = this.batches[0];
        const game = await this.client.move(this.gameKey, batch);
        if (this.#movesMade !== undefined) this.follow(game);
        this.batches = isOver(game) ? [] : this.batches.slice(1);
        const isLast = this.batches.length === 0;
        this.onGame(game, batch.moves);
        // If `onGame` pushed to the empty queue, that began a loop of its own.
        if (isLast) return;
      }
    } catch (error) {
      // The later moves were chosen on top of the refused ones.
      this.batches = [];
      this.onRefusal(error);
    }
  }
}

/** @param {GameSummary} game */
export const isOver = ({ status }) => status !== "ready" && status !== "playing";

/** @param {string} gameKey */
const gamePath = (gameKey) => `v1/games/${encodeURIComponent(gameKey)}`;

/** @param {string} id */
const idempotent = (id) => ({ "Idempotency-Key": id });

/** `crypto.randomUUID` is missing on plain HTTP, as when a phone visits a laptop's server. */
const randomId = () => crypto.getRandomValues(new Uint8Array(17)).join("-");

/** @param {URL} url @param {RequestInit} init
 * @returns {Promise<{value?: unknown, error?: ApiError, waitMs?: number}>} */
async function exchange(url, init) {
  try {
    // A game from the browser's cache would have an old `elapsed_ms`.
    const cache = url.pathname.includes("/v1/") ? "no-store" : "default";
    const response = await fetch(url, { ...init, cache, signal: AbortSignal.timeout(TIMEOUT_MS) });
    const { ok, status, headers } = response;
    if (status === 204 || status === 304) return { value: null };
    if (ok) {
      const value = await response.json();
      if (value.game_key) value.etag = headers.get("ETag") ?? undefined;
      return { value };
    }
    // A gateway's own errors have no `code`, and may not be JSON.
    const body = await response.json().catch(() => ({}));
    const { code = "gateway", message = `the server answered ${status}` } = body;
    const waitMs = 1000 * Number(headers.get("Retry-After")) || 0;
    return { error: new ApiError(status, code, message), waitMs };
  } catch {
    return { error: new ApiError(0, "unreachable", "the server could not be reached") };
  }
}

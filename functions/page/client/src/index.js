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
  /** Whether the server may have acted all the same, on a try that got a 5xx or no answer. */
  mayHaveLanded = false;
  /** What `Retry-After` asked for. */
  waitMs = 0;

  /** @param {number} status @param {string} code @param {string} message */
  constructor(status, code, message) {
    super(message);
    this.status = status;
    this.code = code;
  }

  /** Whether the same request may soon succeed. A spent quota lasts up to a day, so it won't. */
  get isPassing() {
    return this.code !== "over_quota" && [0, 429, 500, 502, 503, 504].includes(this.status);
  }
}

/**
 * `signal` stops a request and its retries. `id` is its Idempotency-Key: keep a `randomId()` until
 * you have the answer, and you can ask for that answer again even after a reload.
 * @typedef {{signal?: AbortSignal, id?: string}} Control
 */

/**
 * `key` is sent in place of the client's own; an empty one sends none.
 * @typedef {{query?: Query, body?: object, headers?: Record<string, string>, tries?: number,
 *   key?: string, signal?: AbortSignal}} Options
 */

export class Client {
  /** The user key. @type {string | undefined} */
  key;
  /** Hears how many requests are being retried, and why the latest is.
   * @type {(count: number, cause?: ApiError) => void} */
  onRetrying = () => {};
  /** Hears that the server does not know a key. If it gives the one that replaced it, the request
   * goes on with that. @type {(key: string) => Promise<string | undefined>} */
  findNewKey = async () => undefined;
  #retrying = 0;

  /** @param {string} base Where Puzzlebox is served. */
  constructor(base) {
    this.base = base;
  }

  /** The same name with the same `id` gets the same key again.
   * @param {string} name @param {Control} control
   * @returns {Promise<{name: string, player_id: string, user_key: string}>} */
  signUp(name, { id = randomId(), signal } = {}) {
    const options = { body: { name }, headers: idempotent(id), key: "", signal };
    return this.request("POST", "v1/users", options);
  }

  /** @param {Settings} settings @param {Control} control @returns {Promise<Game>} */
  newGame(settings, { id = randomId(), signal } = {}) {
    return this.request("POST", "v1/games", { body: settings, headers: idempotent(id), signal });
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

  /** `fair: true` leaves out the wins that no person could have played.
   * @param {string} name @param {Query} query @returns {Promise<RankingPage>} */
  ranking(name, query) {
    return this.request("GET", `v1/rankings/${encodeURIComponent(name)}`, { query, key: "" });
  }

  /** @param {Options} [options] @returns {Promise<Profile>} */
  profile(options) {
    return this.request("GET", "v1/me", options);
  }

  /** @param {string} name @param {Control} control @returns {Promise<PublicProfile>} */
  player(name, { signal } = {}) {
    // A URL drops the steps `.` and `..`, even encoded. The server trims the space that keeps them.
    const step = encodeURIComponent(/^\.\.?$/.test(name) ? `${name} ` : name);
    return this.request("GET", `v1/users/${step}`, { key: "", signal });
  }

  /** A large account takes several requests; each but the last answers 503.
   * @param {string} name @param {Control} control @returns {Promise<Profile>} */
  rename(name, { signal } = {}) {
    return this.request("PATCH", "v1/me", { body: { name }, tries: 20, signal });
  }

  /** @returns {Promise<{keys: DeviceKey[], identities: Identity[]}>} */
  keys() {
    return this.request("GET", "v1/me/keys");
  }

  /** @param {string | undefined} label @param {Control} control
   * @returns {Promise<{key_id: string, user_key: string}>} */
  addKey(label, { id = randomId(), signal } = {}) {
    return this.request("POST", "v1/me/keys", { body: { label }, headers: idempotent(id), signal });
  }

  /** @param {string} keyId @param {Control} control */
  async revokeKey(keyId, { signal } = {}) {
    await this.request("DELETE", `v1/me/keys/${encodeURIComponent(keyId)}`, { signal });
  }

  /** @param {string} identityId @param {Control} control */
  async unlinkIdentity(identityId, { signal } = {}) {
    await this.request("DELETE", `v1/me/identities/${encodeURIComponent(identityId)}`, { signal });
  }

  /** @param {Query} query @returns {Promise<HistoryPage>} */
  history(query) {
    return this.request("GET", "v1/me/games", { query });
  }

  /** @returns {Promise<object>} */
  exportAccount() {
    return this.#allPages("v1/me/export", "games", "unreadable");
  }

  /** The first try ends the old key; only that key with the same `id` gets the new one again.
   * @param {Control & {key?: string}} control @returns {Promise<{user_key: string}>} */
  replaceKey({ id = randomId(), key, signal } = {}) {
    return this.request("POST", "v1/me/key", { headers: idempotent(id), key, signal });
  }

  /** A large account takes several requests; each but the last answers 503.
   * @param {Control} control */
  async deleteAccount({ signal } = {}) {
    await this.request("DELETE", "v1/me", { tries: 20, signal });
  }

  /**
   * Sends a request, and the very same again after a failure that may pass.
   * @param {string} method @param {string} path @param {Options} options
   * @returns {Promise<any>}
   */
  async request(method, path, options = {}) {
    const { key = this.key } = options;
    try {
      return await this.#repeat(method, path, { ...options, key });
    } catch (error) {
      const isOwnKey = key && options.key === undefined;
      const newKey = isOwnKey && isUnknownKey(error) && (await this.findNewKey(key));
      if (!newKey) throw error;
      return this.#repeat(method, path, { ...options, key: newKey });
    }
  }

  /** @param {string} method @param {string} path @param {Options} options */
  async #repeat(method, path, { query = {}, body, headers = {}, tries = 4, key, signal }) {
    const url = new URL(path, this.base);
    for (const [name, value] of Object.entries(query)) {
      if (value) url.searchParams.set(name, String(value));
    }
    if (key) headers = { ...headers, Authorization: `Bearer ${key}` };
    if (body) headers = { ...headers, "Content-Type": "application/json" };

    const init = { method, headers, body: JSON.stringify(body) };
    let [failures, mayHaveLanded] = [0, false];
    try {
      while (!signal?.aborted) {
        const { value, error } = await exchange(url, init, signal);
        if (!error) return value;
        mayHaveLanded ||= method !== "GET" && (error.status === 0 || error.status >= 500);
        if (signal?.aborted && error.isPassing) break;
        if (!error.isPassing || failures + 1 === tries)
          throw Object.assign(error, { mayHaveLanded });
        if (failures++ === 0) this.onRetrying(++this.#retrying, error);
        // The jitter keeps clients that failed together from coming back together.
        const backoff = Math.min(250 * 2 ** failures, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2);
        await pause(Math.max(backoff, error.waitMs), signal);
      }
      const stopped = new ApiError(0, "stopped", "stopped before the server answered");
      throw Object.assign(stopped, { mayHaveLanded });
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

/** @param {unknown} error @param {string[]} codes @returns {error is ApiError} */
export const hasCode = (error, ...codes) => error instanceof ApiError && codes.includes(error.code);

/** @param {unknown} error */
export const isUnknownKey = (error) => hasCode(error, "unknown_key");

/** @param {unknown} error */
export const mayHaveLanded = (error) => error instanceof ApiError && error.mayHaveLanded;

/** @param {string} gameKey */
const gamePath = (gameKey) => `v1/games/${encodeURIComponent(gameKey)}`;

/** @param {string} id */
const idempotent = (id) => ({ "Idempotency-Key": id });

/** `crypto.randomUUID` is missing on plain HTTP, as when a phone visits a laptop's server. */
export const randomId = () => crypto.getRandomValues(new Uint8Array(17)).join("-");

/** Ends early on `signal`. @param {number} ms @param {AbortSignal} [signal] */
const pause = (ms, signal) =>
  new Promise((wake) => {
    setTimeout(wake, ms);
    signal?.addEventListener("abort", wake);
  });

/** @param {URL} url @param {RequestInit} init @param {AbortSignal} [stop]
 * @returns {Promise<{value?: unknown, error?: ApiError}>} */
async function exchange(url, init, stop) {
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  const signal = stop ? AbortSignal.any([stop, timeout]) : timeout;
  try {
    // A game from the browser's cache would have an old `elapsed_ms`.
    const cache = url.pathname.includes("/v1/") ? "no-store" : "default";
    const response = await fetch(url, { ...init, cache, signal });
    const { ok, status, headers } = response;
    if (status === 204 || status === 304) return { value: null };
    if (ok) {
      const value = await response.json();
      if (value.game_key || value.race_key) value.etag = headers.get("ETag") ?? undefined;
      return { value };
    }
    // A gateway's own errors have no `code`, and may not be JSON.
    const body = await response.json().catch(() => ({}));
    const { code = "gateway", message = `the server answered ${status}` } = body;
    const waitMs = 1000 * Number(headers.get("Retry-After")) || 0;
    return { error: Object.assign(new ApiError(status, code, message), { waitMs }) };
  } catch {
    return { error: new ApiError(0, "unreachable", "the server could not be reached") };
  }
}

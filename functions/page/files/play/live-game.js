// Keeps one game in step with the server: its moves on their way, and its clock.

import { ApiError, isOver, MoveQueue } from "puzzlebox-client";
import { api } from "../account/session.js";
import { requireKind } from "../games/catalog.js";
import { showError } from "../ui/feedback.js";
import { tabShelf } from "../ui/shelf.js";
import { watchElsewhere } from "./tabs.js";

/** @typedef {import("./tabs.js").Sighting} Sighting */

/** How soon a game is fetched again if its time is up here, but not yet on the server. */
const OVERDUE_MS = 3000;

const PLAIN_WORDS = new Map([
  [
    "moves_out_of_step",
    "This game moved on in another tab or device, so your last move here was not made.",
  ],
  ["outcome_unknown", "Your last move may not have been made. Check the board before you go on."],
]);

/** A queue outlives its screen, so that leaving drops no move. @type {Map<string, MoveQueue>} */
const queues = new Map();

/** Unconfirmed moves are also kept over a reload, with their places in the game. @param {MoveQueue} queue */
function shelve({ gameKey, batches }) {
  tabShelf.set(`moves.${gameKey}`, batches.length > 0 ? batches : undefined);
}

/** Tells the player why moves, or a hint, were refused. @param {unknown} error */
function explainRefusal(error) {
  const code = error instanceof ApiError ? error.code : "";
  // That a rival won, or time ran out, is news for the board to tell.
  if (code === "game_finished" || code === "game_expired") return;
  showError(PLAIN_WORDS.get(code) ?? error);
}

export class LiveGame {
  /** Hears every change, with the moves that it confirms. @type {(confirmed: Move[]) => void} */
  onChange = () => {};
  /** Hears that moves were dropped, or a hint refused. */
  onRefusal = () => {};
  /** Hears that the player has made moves in another tab or on another device. */
  onOvertaken = () => {};
  /** Whether a hint was asked for on this screen. */
  hasAskedForHint = false;
  /** How long a race lets this game run. @type {number | undefined} */
  #raceLimitMs;
  #receivedAt = Date.now();
  #timer = 0;
  #tellOtherTabs;

  /** @param {string} gameKey @param {Game | undefined} fresh @param {AbortSignal} signal */
  static async open(gameKey, fresh, signal) {
    const queue =
      queues.get(gameKey) ?? new MoveQueue(api, gameKey, tabShelf.get(`moves.${gameKey}`));
    queues.set(gameKey, queue);
    queue.onRefusal = (error) => signal.aborted || explainRefusal(error);
    await queue.drained;
    shelve(queue);
    const game = fresh ?? (await api.game(gameKey));
    signal.throwIfAborted();
    return new LiveGame(game, queue, signal);
  }

  /** @param {Game} game @param {MoveQueue} queue @param {AbortSignal} signal Ends its timers. */
  constructor(game, queue, signal) {
    this.kind = requireKind(game.kind);
    this.game = game;
    this.queue = queue;
    this.signal = signal;
    this.#tellOtherTabs = watchElsewhere(
      game.game_key,
      {
        onSighting: (sighting) => this.#catchUp(sighting),
        onReturn: () => isOver(this.game) || this.#check(),
      },
      signal,
    );
    queue.onGame = (next, confirmed) => {
      shelve(queue);
      // Another tab may have played on since, and then these moves are old news.
      const areLatest = next.moves_made === this.game.moves_made + confirmed.length;
      if (next.moves_made > this.#movesShown + confirmed.length) this.onOvertaken();
      const sighting = { game: next, receivedAt: Date.now() };
      this.#accept(sighting, areLatest ? confirmed : []);
      this.#tellOtherTabs(sighting);
    };
    queue.onRefusal = (error) => {
      shelve(queue);
      this.#refused(error);
    };
    document.addEventListener("visibilitychange", () => this.#awaitExpiry(), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
    this.#awaitExpiry();
  }

  /** The server's clock, carried on by this one: the two need not agree on the time of day. */
  get elapsedMs() {
    const { status, elapsed_ms } = this.game;
    return elapsed_ms + (status === "playing" ? Date.now() - this.#receivedAt : 0);
  }

  /** Infinite if the game has no time limit. */
  get remainingMs() {
    if (this.#raceLimitMs !== undefined) return this.#raceLimitMs - this.elapsedMs;
    const { state, started_at } = this.game;
    const { countdown } = this.kind;
    const end = countdown?.endsAt(state);
    if (!end || !started_at) return countdown?.limitMs ?? Infinity;
    return Date.parse(end) - Date.parse(started_at) - this.elapsedMs;
  }

  get #movesShown() {
    return this.game.moves_made + this.queue.pending.length;
  }

  /** Takes a race's time limit in place of the game's own. @param {number} ms */
  limitTo(ms) {
    this.#raceLimitMs = ms;
    this.#awaitExpiry();
  }

  /** @param {Move[]} moves */
  play(...moves) {
    if (isOver(this.game)) return;
    this.queue.follow(this.game);
    this.queue.push(...moves);
    shelve(this.queue);
    this.onChange([]);
  }

  /** A hint for the board as it stands by then. Undefined if it was refused, or the game ended.
   * @returns {Promise<Hint | undefined>} */
  async hint() {
    await this.queue.drained;
    if (isOver(this.game) || this.signal.aborted) return undefined;
    const askedAfter = this.#movesShown;
    this.hasAskedForHint = true;
    try {
      const hint = await api.hint(this.game.game_key);
      this.game = { ...this.game, ranked: false };
      this.#tellOtherTabs({ game: this.game, receivedAt: this.#receivedAt });
      // The player has paid for a hint, so one that a move has overtaken is asked for again.
      return askedAfter === this.#movesShown ? hint : this.hint();
    } catch (error) {
      await this.#refused(error);
      return undefined;
    }
  }

  /** Fetches the game if it has changed, and says whether it had.
   * @param {number} version Nothing is fetched if the game has reached it. */
  async refresh(version = Infinity) {
    // While moves are on their way their answer brings the news, and a fetch might hold them.
    await this.queue.drained;
    if (this.signal.aborted || this.game.version >= version) return false;
    const game = await api.changed(this.game);
    return game !== null && this.#catchUp({ game, receivedAt: Date.now() });
  }

  /** Takes a game that no move here brought, and says whether it was news. @param {Sighting} sighting */
  async #catchUp(sighting) {
    await this.queue.drained;
    const isNews = sighting.game.version > this.game.version;
    if (sighting.game.moves_made > this.#movesShown) this.onOvertaken();
    this.#accept(sighting);
    return isNews;
  }

  /** @param {Sighting} sighting @param {Move[]} confirmed */
  #accept({ game, receivedAt }, confirmed = []) {
    if (this.signal.aborted) return;
    if (game.version >= this.game.version) {
      this.game = game;
      this.#receivedAt = receivedAt;
    }
    this.onChange(confirmed);
    this.#awaitExpiry();
  }

  /** @param {unknown} error */
  async #refused(error) {
    if (this.signal.aborted) return;
    explainRefusal(error);
    this.onRefusal();
    this.onChange([]);
    await this.#check();
  }

  /** Nothing is pushed when time runs out, so the game is fetched then. */
  #awaitExpiry() {
    clearTimeout(this.#timer);
    if (this.signal.aborted || document.hidden || this.game.status !== "playing") return;
    const wait = this.remainingMs > 0 ? this.remainingMs + 100 : OVERDUE_MS;
    if (wait < Infinity) this.#timer = setTimeout(() => this.#check(), wait);
  }

  async #check() {
    try {
      await this.refresh();
    } catch (error) {
      if (this.signal.aborted) return;
      if (!(error instanceof ApiError && error.isPassing)) return showError(error);
    }
    this.#awaitExpiry();
  }
}

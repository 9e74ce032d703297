// One game's moves, on their way to the server.

import { randomId } from "./transport.js";

/** @import { Batch, GameOf, GameSummary, Kind, MoveOf } from "../types/shapes.js" */
/** @import { Client } from "./client.js" */

const MAX_BATCH = 500;

/** A request. It carries the batches up to its `last`.
 * @template {Kind} K
 * @typedef {{last: Batch<K>, stop: AbortController, hasFailed?: boolean, refusal?: Error}} Sent */

/** @param {Pick<GameSummary, "status">} game */
export const isOver = ({ status }) => status !== "ready" && status !== "playing";

/**
 * Sends a game's moves so that each counts once, in order, whatever the network does.
 *
 * A move goes out at once. Its request repeats the unconfirmed moves before it, and says how many
 * moves they come `after`. So requests may overtake each other, and any answer confirms them all.
 * Until `follow` gives that number, requests go one at a time, each with an Idempotency-Key.
 * @template {Kind} [K=Kind]
 */
export class MoveQueue {
  /** Hears the game each time that moves are confirmed. It holds none of the `pending` ones.
   * @type {(game: GameOf<K>, confirmed: MoveOf<K>[]) => void} */
  onGame = () => {};
  /** Hears a refusal, or what `onGame` threw. The queue is then empty.
   * @type {(error: Error, dropped: MoveOf<K>[]) => void} */
  onRefusal = () => {};
  /** Past this many requests, moves wait and then go together. Fewer is slower, and cheaper. */
  maxInFlight = 4;
  /** Resolves when the queue is empty. @type {Promise<void>} */
  drained = Promise.resolve();

  #endWait = () => {};
  /** @type {number | undefined} */
  #movesMade;
  /** Those that no answer has settled, oldest first. @type {Sent<K>[]} */
  #requests = [];
  /** An answer that may hold some of the later moves, and so waits for theirs.
   * @type {{last: Batch<K>, game: GameOf<K>} | undefined} */
  #early;
  /** Requests overlap only after an answer. Before the first, each would make a CORS preflight of
   * its own, and after a failure they would add to the server's trouble. */
  #isFlowing = false;

  /** @param {Client} client @param {string} gameKey @param {Batch<K>[]} batches Any left unsent. */
  constructor(client, gameKey, batches = []) {
    this.client = client;
    this.gameKey = gameKey;
    /** The unconfirmed moves, in a form that can be stored and given to a new queue. */
    this.batches = batches;
    if (batches.length > 0) this.#beginWait();
    this.#sendWhatMayGo();
  }

  /** The moves that the server has not confirmed. */
  get pending() {
    return movesOf(this.batches);
  }

  /** Takes `game` as what the next moves are chosen on. Call it again with the game that you fetch
   * after a refusal. @param {Pick<GameSummary, "moves_made">} game */
  follow(game) {
    this.#movesMade = game.moves_made;
  }

  /** @param {MoveOf<K>[]} moves */
  push(...moves) {
    if (this.batches.length === 0 && moves.length > 0) this.#beginWait();
    for (const move of moves) this.#openBatch().moves.push(move);
    this.#sendWhatMayGo();
  }

  #beginWait() {
    this.drained = new Promise((resolve) => {
      this.#endWait = resolve;
    });
  }

  /** How many batches there are, up to and with `last`. @param {Batch<K>} [last] */
  #countTo(last) {
    return last ? this.batches.indexOf(last) + 1 : 0;
  }

  get #sentCount() {
    return this.#countTo((this.#requests.at(-1) ?? this.#early)?.last);
  }

  /** The batch that takes the next move. One that has been sent never changes. */
  #openBatch() {
    const waiting = this.batches.slice(this.#sentCount).at(-1);
    if (waiting && waiting.moves.length < MAX_BATCH) return waiting;
    const last = this.batches.at(-1);
    /** @type {Batch<K>} */
    const batch = { id: randomId(), moves: [], after: last ? endOf(last) : this.#movesMade };
    this.batches.push(batch);
    return batch;
  }

  #sendWhatMayGo() {
    while (this.#sentCount < this.batches.length) {
      const carried = this.batches.slice(this.#countTo(this.#early?.last), this.#sentCount + 1);
      if (this.#requests.length > 0 && !this.#mayOverlap(carried)) return;
      this.#send(carried);
    }
  }

  /** @param {Batch<K>[]} carried */
  #mayOverlap(carried) {
    return (
      this.#isFlowing &&
      this.#requests.length < this.maxInFlight &&
      !this.#requests.some(({ refusal }) => refusal) &&
      carried[0].after !== undefined &&
      movesOf(carried).length <= MAX_BATCH
    );
  }

  /** @param {Batch<K>[]} carried */
  async #send(carried) {
    const last = carried[carried.length - 1];
    const stop = new AbortController();
    /** @type {Sent<K>} */
    const request = { last, stop };
    this.#requests.push(request);
    const onRetry = () => {
      request.hasFailed = true;
      if (this.#requests.includes(request)) this.#isFlowing = false;
      else stop.abort();
    };
    const batch = { ...carried[0], moves: movesOf(carried) };
    const game = await this.client
      .move(this.gameKey, batch, { signal: stop.signal, onRetry })
      .catch((error) => {
        request.refusal = error;
      });
    if (!this.#requests.includes(request)) return;
    try {
      if (game) this.#answered(last, game);
      this.#throwIfAllAreRefused();
    } catch (error) {
      // The later moves go too, since they were chosen on top of these.
      const dropped = this.pending;
      this.#keep([]);
      this.onRefusal(/** @type {Error} */ (error), dropped);
    }
    this.#sendWhatMayGo();
  }

  /** One refusal is not yet final: another request may still make some of its moves. */
  #throwIfAllAreRefused() {
    const [first] = this.#requests;
    if (!first || !this.#requests.every(({ refusal }) => refusal)) return;
    if (this.#early) this.#confirm(this.#early.last, this.#early.game);
    throw first.refusal;
  }

  /** @param {Batch<K>} last @param {GameOf<K>} game */
  #answered(last, game) {
    this.#isFlowing = true;
    this.#dropRequests(this.#requests.findIndex((request) => request.last === last) + 1);
    // Reported now, it would show a move that is still pending, and a board would draw it twice.
    const isAhead = game.moves_made > (endOf(last) ?? Infinity) && last !== this.batches.at(-1);
    if (isAhead) this.#early = { last, game };
    else this.#confirm(last, game);
  }

  /** @param {Batch<K>} last @param {GameOf<K>} game */
  #confirm(last, game) {
    const confirmed = movesOf(this.batches.slice(0, this.#countTo(last)));
    this.#keep(isOver(game) ? [] : this.batches.slice(this.#countTo(last)));
    if (this.#movesMade !== undefined) this.follow(game);
    this.onGame(game, confirmed);
  }

  /** @param {Batch<K>[]} batches */
  #keep(batches) {
    this.batches = batches;
    this.#early = undefined;
    if (batches.length > 0) return;
    this.#dropRequests(this.#requests.length);
    this.#endWait();
  }

  /** They are not repeated. But one that is still on its first try is not cut off: that would close
   * its connection, and make the next request late by opening another. @param {number} count */
  #dropRequests(count) {
    for (const { stop, hasFailed } of this.#requests.splice(0, count)) if (hasFailed) stop.abort();
  }
}

/** @template {Kind} K @param {Batch<K>[]} batches */
const movesOf = (batches) => batches.flatMap((batch) => batch.moves);

/** How many moves the game holds once it has `batch`. @param {{after?: number, moves: unknown[]}} batch */
const endOf = ({ after, moves }) => (after === undefined ? undefined : after + moves.length);

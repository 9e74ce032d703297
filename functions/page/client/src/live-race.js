// Keeps one race in step with the server.

import { ApiError } from "./errors.js";
import { Feed } from "./feed.js";
import { isHidden } from "./presence.js";

/** @import { FeedState, FeedSubject, Race } from "../types/shapes.js" */
/** @import { Client } from "./client.js" */

const STAGES = ["lobby", "countdown", "running", "finished"];
/** Lets a GET for the start or the close arrive just after it, and not just before. */
const MARGIN_MS = 30;
const OVERDUE_WAITS_MS = [250, 500, 1000, 2000];

/** The clock changes a race's status without a write, so one version can have two.
 * @param {Race} race @param {Race} other @returns {number} Positive if `race` is the later. */
const compare = (race, other) =>
  race.version - other.version || STAGES.indexOf(race.status) - STAGES.indexOf(other.status);

export class LiveRace {
  /** Hears each change of `race` or `connection`. @type {(race: Race) => void} */
  onChange = () => {};
  /** Hears a refusal that will last, such as a key that has ended. The following has stopped.
   * @type {(error: unknown) => void} */
  onFailure = () => {};
  /** @type {FeedState} */
  connection = "live";

  #client;
  #stopped = new AbortController();
  #receivedAt = Date.now();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #overdueTries = 0;
  /** @type {Feed | undefined} */
  #feed;
  /** Each is a call of `until`, which looks at the race again. @type {(() => void)[]} */
  #waiting = [];
  /** @type {unknown} */
  #failure;

  /** @param {Client} client @param {Race} race @param {AbortSignal} [signal] Ends the following. */
  constructor(client, race, signal) {
    this.#client = client;
    this.race = race;
    this.signal = signal ? AbortSignal.any([signal, this.#stopped.signal]) : this.#stopped.signal;
    this.signal.addEventListener("abort", () => {
      clearTimeout(this.#timer);
      this.#wakeWaiting();
    });
    const isOld = race.status === "finished" && (race.rematch || !race.game_key);
    if (isOld) this.connection = "stopped";
    else this.#feed = new Feed(client, this.#subject(), this.signal);
    this.#plan();
  }

  /** By the server's clock, carried on by this one: the two need not agree on the time of day. */
  get startsInMs() {
    return this.#left(this.race.starts_in_ms);
  }

  /** Until the race closes, while it runs. */
  get remainingMs() {
    return this.#left(this.race.closes_in_ms);
  }

  /** In a rematch's lobby: until any racer may start it, in case its host has walked away. */
  get anyoneStartsInMs() {
    return this.#left(this.race.anyone_starts_in_ms);
  }

  /** The race, as soon as `isWanted` holds of it. It throws if the following stops first.
   * @param {(race: Race) => unknown} isWanted */
  async until(isWanted) {
    while (!isWanted(this.race)) {
      if (this.signal.aborted || this.connection === "stopped") {
        throw this.#failure ?? new ApiError(0, "stopped", "the race is no longer followed");
      }
      await new Promise((resolve) => this.#waiting.push(() => resolve(undefined)));
    }
    return this.race;
  }

  stop() {
    this.#stopped.abort();
  }

  /** Takes what a push or any request says, unless it is old. True if it was news. @param {Race} race */
  accept(race) {
    const order = compare(race, this.race);
    if (order < 0 || this.signal.aborted) return false;
    if (race.status !== this.race.status) this.#overdueTries = 0;
    // A push has no ETag, but a repeated one leaves the last good.
    this.race = { etag: this.race.etag, ...race };
    this.#receivedAt = Date.now();
    this.#plan();
    this.#wakeWaiting();
    this.onChange(this.race);
    return order > 0;
  }

  async refresh() {
    const race = await this.#client.changedRace(this.race);
    return race !== null && this.accept(race);
  }

  /** @param {number | null} [ms] As the server last said it. */
  #left(ms) {
    return (ms ?? Infinity) - (Date.now() - this.#receivedAt);
  }

  #wakeWaiting() {
    for (const wake of this.#waiting.splice(0)) wake();
  }

  /** @returns {FeedSubject} */
  #subject() {
    return {
      topic: { race_key: this.race.race_key },
      refresh: () => this.refresh(),
      onMessage: (push) => "race" in push && this.accept(push.race),
      onState: (state) => {
        this.connection = state;
        if (state === "stopped") this.#wakeWaiting();
        else this.onChange(this.race);
      },
      onFailure: (error) => {
        this.#failure = error;
        this.stop();
        this.onFailure(error);
      },
    };
  }

  #plan() {
    const { status, rematch } = this.race;
    if (status === "finished" && rematch) this.#feed?.stop();
    else if (status === "finished") this.#feed?.windDown();
    clearTimeout(this.#timer);
    if (this.signal.aborted) return;
    if (status === "lobby") this.#awaitHost();
    else this.#awaitClock();
  }

  #awaitHost() {
    const waitMs = this.anyoneStartsInMs + MARGIN_MS;
    if (waitMs < Infinity) this.#timer = setTimeout(() => this.onChange(this.race), waitMs);
  }

  /** Nothing is pushed when the countdown ends or the race closes, until somebody asks. */
  #awaitClock() {
    const dueInMs = Math.min(this.startsInMs, this.remainingMs);
    if (dueInMs === Infinity) return;
    const wait = dueInMs > 0 ? dueInMs + MARGIN_MS : OVERDUE_WAITS_MS[this.#overdueTries++];
    // After the last of those waits, and after a failure, the feed's polls carry on.
    if (wait === undefined) return;
    this.#timer = setTimeout(async () => {
      if (isHidden()) return;
      await this.refresh().catch(() => {});
      this.#plan();
    }, wait);
  }
}

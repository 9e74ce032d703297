// Keeps one race in step with the server.

import { checkName, isMe } from "../../account/session.js";
import { Feed } from "../../together/feed.js";
import { changedRace } from "../../together/races.js";
import { reloadScreen } from "../../ui/dom.js";

const STAGES = ["lobby", "countdown", "running", "finished"];
/** Lets a GET for the start or the close arrive just after it, and not just before. */
const MARGIN_MS = 30;
const OVERDUE_WAITS_MS = [250, 500, 1000, 2000];

/** The clock changes a race's status without a write, so one version can have two.
 * @param {Race} race @param {Race} other @returns {number} Positive if `race` is the later. */
const compare = (race, other) =>
  race.version - other.version || STAGES.indexOf(race.status) - STAGES.indexOf(other.status);

export class LiveRace {
  onChange = () => {};
  /** @type {import("../../together/feed.js").FeedState} */
  connection = "live";
  #receivedAt = Date.now();
  #timer = 0;
  #overdueTries = 0;
  #hasCheckedName = false;
  /** @type {Feed | undefined} */
  #feed;

  /** @param {Race} race @param {AbortSignal} signal Ends the following. */
  constructor(race, signal) {
    this.race = race;
    this.signal = signal;
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
    const isOld = race.status === "finished" && (race.rematch || !race.game_key);
    if (!isOld) this.#feed = new Feed(this.#subject(), signal);
    this.#plan();
  }

  /** By the server's clock, carried on by this one: the two need not agree on the time of day. */
  get startsInMs() {
    return (this.race.starts_in_ms ?? Infinity) - (Date.now() - this.#receivedAt);
  }

  /** Until the race closes, while it runs. */
  get remainingMs() {
    return (this.race.closes_in_ms ?? Infinity) - (Date.now() - this.#receivedAt);
  }

  /** In a rematch's lobby: until any racer may start it, in case its host has walked away. */
  get anyoneStartsInMs() {
    return (this.race.anyone_starts_in_ms ?? Infinity) - (Date.now() - this.#receivedAt);
  }

  /** The player's own standing. */
  get mine() {
    return this.race.standings.find(isMe);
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
    this.onChange();
    return order > 0;
  }

  async refresh() {
    const race = await changedRace(this.race);
    return race !== null && this.accept(race);
  }

  /** @returns {import("../../together/feed.js").Subject} */
  #subject() {
    return {
      topic: { race_key: this.race.race_key },
      refresh: () => this.refresh(),
      onMessage: ({ race }) => void this.accept(race),
      onState: (state) => {
        this.connection = state;
        if (state !== "stopped") this.onChange();
      },
      // Opening the screen afresh says what became of the race, or of the player's key.
      onFailure: reloadScreen,
    };
  }

  #plan() {
    const { status, rematch, joined } = this.race;
    if (status === "finished" && rematch) this.#feed?.stop();
    else if (status === "finished") this.#feed?.windDown();
    if (joined && !this.mine) this.#followRename();
    if (status === "lobby") this.#awaitHost();
    else this.#awaitClock();
  }

  #awaitHost() {
    clearTimeout(this.#timer);
    const waitMs = this.anyoneStartsInMs;
    if (waitMs < Infinity) this.#timer = setTimeout(() => this.onChange(), waitMs + MARGIN_MS);
  }

  /** Nothing is pushed when the countdown ends or the race closes, until somebody asks. */
  #awaitClock() {
    clearTimeout(this.#timer);
    const dueInMs = Math.min(this.startsInMs, this.remainingMs);
    if (dueInMs === Infinity || this.signal.aborted) return;
    const wait = dueInMs > 0 ? dueInMs + MARGIN_MS : OVERDUE_WAITS_MS[this.#overdueTries++];
    // After the last of those waits, and after a failure, the feed's polls carry on.
    if (wait === undefined) return;
    this.#timer = setTimeout(async () => {
      if (document.hidden) return;
      await this.refresh().catch(() => {});
      this.#awaitClock();
    }, wait);
  }

  /** Standings that lack the remembered name show a rename on another device. */
  async #followRename() {
    if (this.#hasCheckedName) return;
    this.#hasCheckedName = true;
    await checkName();
    if (!this.signal.aborted) this.onChange();
  }
}

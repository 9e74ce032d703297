// News of one race or shared game: pushed over a WebSocket, and polled for while there is none.
// A push only tells sooner what a GET would, so a lost one costs nothing but time.

import { ApiError } from "./errors.js";
import { isHidden, isInPage, watchPresence } from "./presence.js";

/** @import { FeedSubject, Socket } from "../types/shapes.js" */
/** @import { Client } from "./client.js" */

const [SECOND, MINUTE] = [1000, 60_000];
// Every request is on the operator's bill, so polls slow down while nothing happens, and then stop.
const POLLS = { shortestMs: 2 * SECOND, longestMs: 15 * SECOND, shareOfQuiet: 1 / 30 };
const SAFETY_POLLS = { shortestMs: 30 * SECOND, longestMs: 5 * MINUTE, shareOfQuiet: 1 / 2 };
/** Outside a page there is no key or tap that would wake a feed, so it never rests. */
const PATIENCE_MS = isInPage ? 60 * MINUTE : Infinity;
const PATIENCE_AFTER_END_MS = 2 * MINUTE;
const HIDDEN_SOCKET_MS = 10 * MINUTE;
const SLOWEST_PUSH_MS = 3 * SECOND;
const LONGEST_RECONNECT_MS = MINUTE;
/** A socket that closes sooner than this counts as a failure to connect. */
const STEADY_MS = 10 * SECOND;
const SOCKET_OPEN = 1;

export class Feed {
  #client;
  #subject;
  #stopped = new AbortController();
  #patienceMs = PATIENCE_MS;
  /** When there was last any news, or any sign of the player. */
  #stirredAt = Date.now();
  #isResting = false;
  /** @type {Socket | undefined} */
  #socket;
  /** Ends the socket, or the attempt at one. @type {AbortController | undefined} */
  #line;
  #failures = 0;
  #messagesHeard = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #pollTimer;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #reconnectTimer;

  /** @param {Client} client @param {FeedSubject} subject @param {AbortSignal} [leaving] */
  constructor(client, subject, leaving) {
    this.#client = client;
    this.#subject = subject;
    if (leaving?.aborted) return;
    const { signal } = this.#stopped;
    leaving?.addEventListener("abort", () => this.stop(), { signal });
    watchPresence(
      { onShift: () => this.#wake(), onOffline: () => this.#lose(), onInput: () => this.#stir() },
      signal,
    );
    this.#connect();
    this.#planPoll();
  }

  /** Once play has ended, a rematch is the only news left, and it comes soon or never. */
  windDown() {
    if (this.#patienceMs === PATIENCE_AFTER_END_MS) return;
    this.#patienceMs = PATIENCE_AFTER_END_MS;
    this.#stirredAt = Date.now();
    this.#planPoll();
  }

  stop() {
    this.#stopped.abort();
    this.#rest();
  }

  get #isLive() {
    return this.#socket?.readyState === SOCKET_OPEN;
  }

  #stir() {
    this.#stirredAt = Date.now();
    if (this.#isResting) this.#wake();
  }

  #wake() {
    if (isHidden()) return this.#planPoll();
    [this.#stirredAt, this.#isResting, this.#failures] = [Date.now(), false, 0];
    this.#connect();
    this.#poll();
  }

  #rest() {
    if (!isInPage) this.#stopped.abort();
    this.#isResting = true;
    clearTimeout(this.#pollTimer);
    this.#hangUp();
    this.#subject.onState?.(this.#stopped.signal.aborted ? "stopped" : "resting");
  }

  #planPoll() {
    clearTimeout(this.#pollTimer);
    if (this.#isResting) return;
    const quietMs = Date.now() - this.#stirredAt;
    const { shortestMs, longestMs, shareOfQuiet } = this.#isLive ? SAFETY_POLLS : POLLS;
    const usual = Math.max(shortestMs, Math.min(longestMs, quietMs * shareOfQuiet));
    const wait = isHidden() ? Math.min(HIDDEN_SOCKET_MS, this.#patienceMs) : usual;
    this.#pollTimer = setTimeout(() => this.#pollOrRest(), wait);
  }

  async #pollOrRest() {
    if (isHidden() || Date.now() - this.#stirredAt >= this.#patienceMs) return this.#rest();
    const [socket, heard] = [this.#isLive && this.#socket, this.#messagesHeard];
    if (!(await this.#poll())) return;
    // A socket can die without closing. News that it does not bring is the only sign.
    setTimeout(() => {
      if (socket === this.#socket && heard === this.#messagesHeard) this.#lose();
    }, SLOWEST_PUSH_MS);
  }

  async #poll() {
    const isNews = await this.#subject.refresh().catch((error) => this.#fail(error));
    if (isNews) this.#stirredAt = Date.now();
    this.#planPoll();
    return isNews;
  }

  /** @param {unknown} error */
  #fail(error) {
    if (this.#stopped.signal.aborted || (error instanceof ApiError && error.isPassing)) return;
    this.stop();
    this.#subject.onFailure?.(error);
  }

  async #connect() {
    clearTimeout(this.#reconnectTimer);
    const { WebSocket } = this.#client;
    if (!WebSocket) return this.#subject.onState?.("polling");
    if (this.#line || isHidden()) return;
    this.#line = new AbortController();
    const { signal } = this.#line;
    try {
      const ticket = { body: this.#subject.topic, tries: 1, signal };
      const { url } = await this.#client.request("POST", "v1/live", ticket);
      if (!signal.aborted) this.#listen(new WebSocket(url), signal);
    } catch {
      // Whatever the reason, polls carry on, and they report a refusal that matters.
      if (!signal.aborted) this.#lose();
    }
  }

  /** @param {Socket} socket @param {AbortSignal} signal */
  #listen(socket, signal) {
    this.#socket = socket;
    const dialledAt = Date.now();
    const open = () => {
      this.#subject.onState?.("live");
      // Nothing is sent on connecting, and something may have happened since the last GET.
      this.#poll();
    };
    /** @param {{data: unknown}} event */
    const message = ({ data }) => {
      this.#messagesHeard++;
      this.#stirredAt = Date.now();
      this.#planPoll();
      const handled = this.#subject.onMessage(JSON.parse(String(data)));
      Promise.resolve(handled).catch((error) => this.#fail(error));
    };
    const close = () => {
      if (Date.now() - dialledAt > STEADY_MS) this.#failures = 0;
      this.#lose();
    };
    // The `ws` package takes no `signal`, and throws an error that nothing listens for.
    socket.addEventListener("open", () => signal.aborted || open());
    socket.addEventListener("message", (event) => signal.aborted || message(event));
    socket.addEventListener("close", () => signal.aborted || close());
    socket.addEventListener("error", () => {});
  }

  /** Polls in place of the socket, and tries for another after a while. */
  #lose() {
    if (this.#isResting) return;
    const hadSocket = Boolean(this.#socket);
    this.#hangUp();
    // The first loss is routine, since AWS closes an idle socket.
    if (this.#failures > 0) this.#subject.onState?.("polling");
    if (hadSocket && !isHidden()) this.#planPoll();
    const backoff = Math.min(SECOND * 2 ** this.#failures++, LONGEST_RECONNECT_MS);
    // The jitter keeps racers who were cut off together from coming back together.
    this.#reconnectTimer = setTimeout(() => this.#connect(), backoff * (0.5 + Math.random() / 2));
  }

  #hangUp() {
    clearTimeout(this.#reconnectTimer);
    this.#line?.abort();
    this.#socket?.close();
    this.#line = this.#socket = undefined;
  }
}

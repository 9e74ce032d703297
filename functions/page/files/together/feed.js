// News of one race or shared game: pushed over a WebSocket, and polled for while there is none.
// A push only tells sooner what a GET would, so a lost one costs nothing but time.

import { ApiError } from "puzzlebox-client";
import { api } from "../account/session.js";

const [SECOND, MINUTE] = [1000, 60_000];
// Every request is on the operator's bill, so polls slow down while nothing happens, and then stop.
const POLLS = { shortestMs: 2 * SECOND, longestMs: 15 * SECOND, shareOfQuiet: 1 / 30 };
const SAFETY_POLLS = { shortestMs: 30 * SECOND, longestMs: 5 * MINUTE, shareOfQuiet: 1 / 2 };
const PATIENCE_MS = 60 * MINUTE;
const PATIENCE_AFTER_END_MS = 2 * MINUTE;
const HIDDEN_SOCKET_MS = 10 * MINUTE;
const SLOWEST_PUSH_MS = 3 * SECOND;
const LONGEST_RECONNECT_MS = MINUTE;
/** A socket that closes sooner than this counts as a failure to connect. */
const STEADY_MS = 10 * SECOND;

/** @typedef {"live" | "polling" | "resting" | "stopped"} FeedState */

/**
 * @typedef {object} Subject
 * @property {{race_key: string} | {game_key: string}} topic
 * @property {() => Promise<boolean>} refresh A conditional GET. True if it brought news.
 * @property {(message: any) => Promise<unknown> | void} onMessage
 * @property {(state: FeedState) => void} onState
 * @property {(error: unknown) => void} onFailure Hears a refusal that will last. The feed has stopped.
 */

export class Feed {
  #subject;
  #stopped = new AbortController();
  #patienceMs = PATIENCE_MS;
  /** When there was last any news, or any sign of the player. */
  #stirredAt = Date.now();
  #isResting = false;
  /** @type {WebSocket | undefined} */
  #socket;
  /** Ends the socket, or the attempt at one. @type {AbortController | undefined} */
  #line;
  #failures = 0;
  #messagesHeard = 0;
  #pollTimer = 0;
  #reconnectTimer = 0;

  /** @param {Subject} subject @param {AbortSignal} leaving */
  constructor(subject, leaving) {
    this.#subject = subject;
    if (leaving.aborted) return;
    const { signal } = this.#stopped;
    leaving.addEventListener("abort", () => this.stop(), { signal });
    document.addEventListener("visibilitychange", () => this.#wake(), { signal });
    addEventListener("online", () => this.#wake(), { signal });
    addEventListener("offline", () => this.#lose(), { signal });
    for (const type of ["pointerdown", "keydown"]) {
      document.addEventListener(type, () => this.#stir(), { signal });
    }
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
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  #stir() {
    this.#stirredAt = Date.now();
    if (this.#isResting) this.#wake();
  }

  #wake() {
    if (document.hidden) return this.#planPoll();
    [this.#stirredAt, this.#isResting, this.#failures] = [Date.now(), false, 0];
    this.#connect();
    this.#poll();
  }

  #rest() {
    this.#isResting = true;
    clearTimeout(this.#pollTimer);
    this.#hangUp();
    this.#subject.onState(this.#stopped.signal.aborted ? "stopped" : "resting");
  }

  #planPoll() {
    clearTimeout(this.#pollTimer);
    if (this.#isResting) return;
    const quietMs = Date.now() - this.#stirredAt;
    const { shortestMs, longestMs, shareOfQuiet } = this.#isLive ? SAFETY_POLLS : POLLS;
    const usual = Math.max(shortestMs, Math.min(longestMs, quietMs * shareOfQuiet));
    const wait = document.hidden ? Math.min(HIDDEN_SOCKET_MS, this.#patienceMs) : usual;
    this.#pollTimer = setTimeout(() => this.#pollOrRest(), wait);
  }

  async #pollOrRest() {
    if (document.hidden || Date.now() - this.#stirredAt >= this.#patienceMs) return this.#rest();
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
    this.#subject.onFailure(error);
  }

  async #connect() {
    clearTimeout(this.#reconnectTimer);
    if (this.#line || document.hidden) return;
    this.#line = new AbortController();
    const { signal } = this.#line;
    try {
      const ticket = { body: this.#subject.topic, tries: 1, signal };
      const { url } = await api.request("POST", "v1/live", ticket);
      if (!signal.aborted) this.#listen(new WebSocket(url), signal);
    } catch {
      // Whatever the reason, polls carry on, and they report a refusal that matters.
      if (!signal.aborted) this.#lose();
    }
  }

  /** @param {WebSocket} socket @param {AbortSignal} signal */
  #listen(socket, signal) {
    this.#socket = socket;
    const dialledAt = Date.now();
    const open = () => {
      this.#subject.onState("live");
      // Nothing is sent on connecting, and something may have happened since the last GET.
      this.#poll();
    };
    /** @param {MessageEvent} event */
    const message = ({ data }) => {
      this.#messagesHeard++;
      this.#stirredAt = Date.now();
      this.#planPoll();
      this.#subject.onMessage(JSON.parse(data))?.catch((error) => this.#fail(error));
    };
    const close = () => {
      if (Date.now() - dialledAt > STEADY_MS) this.#failures = 0;
      this.#lose();
    };
    socket.addEventListener("open", open, { signal });
    socket.addEventListener("message", message, { signal });
    socket.addEventListener("close", close, { signal });
  }

  /** Polls in place of the socket, and tries for another after a while. */
  #lose() {
    if (this.#isResting) return;
    const hadSocket = Boolean(this.#socket);
    this.#hangUp();
    // The first loss is routine, since AWS closes an idle socket.
    if (this.#failures > 0) this.#subject.onState("polling");
    if (hadSocket && !document.hidden) this.#planPoll();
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

// The operator's routes, and their key. The key lives only in this module, so a reload forgets it.

import { Client, hasCode } from "puzzlebox-client";
import { api } from "../../account/session.js";
import { reloadScreen } from "../../ui/dom.js";
import { showConnection } from "../../ui/feedback.js";

/** @typedef {import("puzzlebox-client").RequestOptions} Options */

/** An action on a large account takes several requests; each but the last answers 503. */
const TRIES_OF_AN_ACTION = 20;

// Not the player's client, whose key must never be mixed up with this one.
const client = new Client(api.base);
client.onRetrying = showConnection;

/** @type {"locked" | "unlocked" | "refused"} */
let access = "locked";

/** `refused` means that the server has stopped taking a key that it took before. */
export const currentAccess = () => access;

/** The cheapest route, which shows what the server makes of a key. @param {string} key */
const tryKey = (key) => client.request("GET", "v1/admin/blocked-names", { key });

/** Whether the server has an operator's key at all. */
export async function hasOperator() {
  try {
    await tryKey("");
  } catch (error) {
    if (hasCode(error, "route_not_found")) return false;
    if (!hasCode(error, "missing_key")) throw error;
  }
  return true;
}

/** Keeps `key` only if the server takes it. @param {string} key */
export async function unlock(key) {
  await tryKey(key);
  client.key = key;
  access = "unlocked";
}

/** @param {"locked" | "refused"} why */
export function lock(why) {
  client.key = undefined;
  access = why;
  reloadScreen();
}

/** @param {string} method @param {string} path @param {Options} [options] */
async function send(method, path, options) {
  try {
    return await client.request(method, `v1/admin/${path}`, options);
  } catch (error) {
    if (access === "unlocked" && hasCode(error, "unknown_key")) lock("refused");
    throw error;
  }
}

/** @param {string} method @param {string} path @param {object} body @param {AbortSignal} [signal] */
const act = (method, path, body, signal) =>
  send(method, path, { body, signal, tries: TRIES_OF_AN_ACTION });

/** The server trims the space, without which a URL would drop an old name such as `..`.
 * @param {string} name */
const userPath = (name) => `users/${encodeURIComponent(/^\.+$/.test(name) ? `${name} ` : name)}`;

/** @param {string} gameKey */
const gamePath = (gameKey) => `games/${encodeURIComponent(gameKey)}`;

/** Why the operator acts, for the log. @typedef {{reason?: string}} Why */

export const admin = {
  /** @param {string} name @param {Options} [options] @returns {Promise<Account>} */
  account: (name, options) => send("GET", userPath(name), options),

  /** @param {string} name @param {Why & {name?: string, banned?: boolean}} changes
   * @param {AbortSignal} signal @returns {Promise<Account>} */
  changeAccount: (name, changes, signal) => act("PATCH", userPath(name), changes, signal),

  /** @param {string} name @param {Why} why @param {AbortSignal} signal */
  deleteAccount: (name, why, signal) => act("DELETE", userPath(name), why, signal),

  /** @param {string} name @param {Why} body @param {{id: string, signal: AbortSignal}} control
   * @returns {Promise<{user_key: string}>} */
  addKey: (name, body, { id, signal }) =>
    send("POST", `${userPath(name)}/keys`, { body, headers: { "Idempotency-Key": id }, signal }),

  /** @param {string | null} cursor @returns {Promise<Paged & {games: QueuedWin[]}>} */
  queue: (cursor) => send("GET", "review", { query: { cursor } }),

  /** @param {string} gameKey @returns {Promise<Replay>} */
  async replay(gameKey) {
    const path = `${gamePath(gameKey)}/replay`;
    const replay = await send("GET", path);
    while (replay.next_cursor) {
      const { moves, next_cursor } = await send("GET", path, {
        query: { cursor: replay.next_cursor },
      });
      Object.assign(replay, { moves: replay.moves.concat(moves), next_cursor });
    }
    return replay;
  },

  /** @param {string} gameKey @param {Why & {verdict: Verdict}} ruling
   * @returns {Promise<{fair_play: FairPlay}>} */
  setVerdict: (gameKey, ruling) => act("PUT", `${gamePath(gameKey)}/verdict`, ruling),

  /** @param {string} kind @param {string} date @param {Why & {layout: unknown}} puzzle */
  setDaily: (kind, date, puzzle) => send("PUT", `dailies/${kind}/${date}`, { body: puzzle }),

  /** @returns {Promise<{words: string[]}>} */
  blockedWords: () => send("GET", "blocked-names"),

  /** @param {Why & {words: string[]}} body @returns {Promise<{words: string[]}>} */
  setBlockedWords: (body) => send("PUT", "blocked-names", { body }),

  /** @param {number} days @returns {Promise<{days: DayFigures[]}>} */
  statistics: (days) => send("GET", "stats", { query: { days } }),

  /** @param {string | null} cursor @returns {Promise<Paged & {entries: LogEntry[]}>} */
  log: (cursor) => send("GET", "log", { query: { cursor } }),
};

// Waiting for a quick match, in such a way that nobody is paired with a player who has gone.

import { ApiError } from "puzzlebox-client";
import { api, requireUser } from "../../account/session.js";
import { LiveRace } from "./live-race.js";

/** The server counts a player as gone after 15 seconds of silence. */
const REPEAT_MS = 5000;
const LONGEST_WAIT_MS = 300_000;

/** A lobby that the server dropped is finished, and has nobody in it. @param {Race} race */
const isPaired = ({ status, joined }) => status !== "lobby" && joined;

/**
 * Gives the race once it has an opponent, and undefined if nobody came or the player left.
 * @param {Schemas["NewMatch"]} settings
 * @param {AbortSignal} signal Ends the wait, or later the race's following.
 * @returns {Promise<LiveRace | undefined>}
 */
export async function awaitOpponent(settings, signal) {
  const { key } = requireUser();
  const giveUpAt = Date.now() + LONGEST_WAIT_MS;
  const waiting = new AbortController();
  let following = new AbortController();
  /** @type {LiveRace | undefined} */
  let live;
  let wake = () => {};

  /** Outlives the page. If it is lost, the server soon misses the player anyway. */
  function leave() {
    // A race that was already running is one to come back to, and not one to give up.
    if (!live || live.race.status === "running") return;
    api.leaveRace(live.race.race_key, { key, tries: 1, keepalive: true }).catch(() => {});
  }

  /** @param {Race} race */
  function take(race) {
    if (race.race_key === live?.race.race_key) return live.accept(race);
    following.abort();
    following = new AbortController();
    const next = new LiveRace(race, AbortSignal.any([signal, following.signal]));
    next.onChange = () => next.race.status !== "lobby" && wake();
    live = next;
  }

  const listening = { signal: waiting.signal };
  addEventListener("pagehide", leave, listening);
  document.addEventListener("visibilitychange", () => wake(), listening);
  signal.addEventListener("abort", () => wake(), listening);
  try {
    while (!signal.aborted && Date.now() < giveUpAt) {
      // Someone who cannot see the countdown should not be paired, so a hidden tab falls silent.
      if (!document.hidden) await api.findMatch(settings).then(take, ignorePassing);
      if (signal.aborted) break;
      if (!(live && isPaired(live.race))) {
        await new Promise((resolve) => {
          wake = () => resolve(undefined);
          setTimeout(wake, REPEAT_MS);
        });
      }
      if (live && isPaired(live.race) && !signal.aborted) return live;
    }
  } catch (error) {
    following.abort();
    throw error;
  } finally {
    waiting.abort();
  }
  leave();
  following.abort();
  return undefined;
}

/** @param {unknown} error */
function ignorePassing(error) {
  if (!(error instanceof ApiError && error.isPassing)) throw error;
}

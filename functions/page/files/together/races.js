// The API's races, quick matches and shared games.

import { randomId } from "puzzlebox-client";
import { api } from "../account/session.js";

/** @param {string} key */
const racePath = (key) => `v1/races/${encodeURIComponent(key)}`;

/** @param {Settings} settings @param {AbortSignal} signal @returns {Promise<Race>} */
export function createRace(settings, signal) {
  const headers = { "Idempotency-Key": randomId() };
  return api.request("POST", "v1/races", { body: settings, headers, signal });
}

/** @param {string} key @returns {Promise<Race>} */
export const fetchRace = (key) => api.request("GET", racePath(key));

/** Null if nothing changed. @param {Race} race @returns {Promise<Race | null>} */
export const changedRace = ({ race_key, etag = "" }) =>
  api.request("GET", racePath(race_key), { headers: { "If-None-Match": etag }, tries: 1 });

/** @param {Race} race @returns {Promise<Race>} */
export const joinRace = ({ race_key }) => api.request("POST", `${racePath(race_key)}/players`);

/** After the start, this gives up. @param {Race} race @param {AbortSignal} [signal] */
export const leaveRace = ({ race_key }, signal) =>
  api.request("DELETE", `${racePath(race_key)}/players`, { signal });

/** Outlives the page. If it is lost, the server soon misses the player anyway.
 * @param {Race} race @param {string} userKey */
export function leaveQueue({ race_key }, userKey) {
  const init = {
    method: "DELETE",
    headers: { Authorization: `Bearer ${userKey}` },
    keepalive: true,
  };
  fetch(new URL(`${racePath(race_key)}/players`, api.base), init).catch(() => {});
}

/** @param {Race} race @returns {Promise<Race>} */
export const startRace = ({ race_key }) => api.request("POST", `${racePath(race_key)}/start`);

/** @param {Race} race @returns {Promise<Race>} */
export const rematchRace = ({ race_key }) => api.request("POST", `${racePath(race_key)}/rematch`);

/** A repeat gives the same race, and shows that the player still waits.
 * @param {Settings} settings @returns {Promise<Race>} */
export const findMatch = (settings) => api.request("POST", "v1/matches", { body: settings });

/** @param {string} gameKey @returns {Promise<Invitation>} */
export const fetchInvitation = (gameKey) =>
  api.request("GET", `v1/games/${encodeURIComponent(gameKey)}/players`, { key: "" });

/** @param {Game} game @returns {Promise<Game>} */
export const rematchGame = ({ game_key }) => api.request("POST", `v1/games/${game_key}/rematch`);

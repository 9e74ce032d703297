// The API's groups.

import { randomId } from "puzzlebox-client";
import { api } from "../account/session.js";

/** @param {string} key */
const groupPath = (key) => `v1/groups/${encodeURIComponent(key)}`;

/** @param {string} name @param {AbortSignal} signal @returns {Promise<Group>} */
export function createGroup(name, signal) {
  const headers = { "Idempotency-Key": randomId() };
  return api.request("POST", "v1/groups", { body: { name }, headers, signal });
}

/** @param {string} key @returns {Promise<Group>} */
export const fetchGroup = (key) => api.request("GET", groupPath(key), { key: "" });

/** @returns {Promise<Group[]>} */
export const myGroups = async () => (await api.request("GET", "v1/me/groups")).groups;

/** @param {Group} group @returns {Promise<Group>} */
export const joinGroup = ({ group_key }) => api.request("POST", `${groupPath(group_key)}/members`);

/** @param {Group} group @param {AbortSignal} signal */
export const leaveGroup = ({ group_key }, signal) =>
  api.request("DELETE", `${groupPath(group_key)}/members`, { signal });

/** @param {Group} group @param {Member} member @param {AbortSignal} signal */
export function removeMember({ group_key }, { name }, signal) {
  // A URL drops the steps `.` and `..`. The server trims the space that keeps them.
  const step = encodeURIComponent(name.replace(/^\.\.?$/, "$& "));
  return api.request("DELETE", `${groupPath(group_key)}/members/${step}`, { signal });
}

/** @param {Group} group @param {AbortSignal} signal @returns {Promise<Group>} */
export const replaceGroupKey = ({ group_key }, signal) =>
  api.request("POST", `${groupPath(group_key)}/key`, { signal });

/** @param {Group} group @param {AbortSignal} signal */
export const deleteGroup = ({ group_key }, signal) =>
  api.request("DELETE", groupPath(group_key), { signal });

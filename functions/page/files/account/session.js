// Who is playing.

import { ApiError, Client } from "puzzlebox-client";
import { browserShelf } from "../ui/shelf.js";

/**
 * @typedef {object} User
 * @property {string} name
 * @property {string} key
 * @property {string} [playerId]
 * @property {boolean} [needsReminder] The player has yet to take a copy of the key.
 * @property {string} [replacementId] The Idempotency-Key of a key replacement with no answer yet.
 * @property {string} [renamingFrom] The name before a rename that is not known to have finished.
 * @property {number} [deleting] When a deletion with no answer yet was asked for.
 */

const NAME_TRUSTED_MS = 300_000;
let nameCheckedAt = -Infinity;

export const api = new Client(document.baseURI);

/** @returns {User | undefined} */
export const currentUser = () => browserShelf.get("user");

/** False where the browser refuses storage, so that the key goes when the page does. */
export const isUserKept = () => browserShelf.keeps("user");

/** @returns {User} */
export function requireUser() {
  const user = currentUser();
  if (!user) throw new ApiError(401, "missing_key", "nobody is signed in");
  return user;
}

/** @param {User | undefined} user */
export function setUser(user) {
  browserShelf.set("user", user);
  dispatchEvent(new Event("userchange"));
}

/** Changes nothing if someone else has signed in since. @param {User} user @param {Partial<User>} changes */
export function updateUser({ key }, changes) {
  const now = currentUser();
  if (now?.key === key) setUser({ ...now, ...changes });
}

/** Goes to the first screen, unless someone else has signed in since. @param {User} user */
export function signOut({ key }) {
  if (currentUser()?.key !== key) return;
  setUser(undefined);
  location.hash = "#/";
}

/** Also brings what the page remembers up to date. @param {import("puzzlebox-client").RequestOptions} [options] */
export async function ownProfile(options) {
  const user = requireUser();
  nameCheckedAt = Date.now();
  const profile = await api.profile(options);
  updateUser(user, { name: profile.name, playerId: profile.player_id });
  return profile;
}

/** Learns of a rename on another device. A failure only leaves the old name for now. */
export const checkName = () => ownProfile({ tries: 1 }).catch(() => {});

/** The server has only just told the name, so there is no need to ask. */
export function trustName() {
  nameCheckedAt = Date.now();
}

export function checkNameIfDue() {
  if (!document.hidden && Date.now() - nameCheckedAt > NAME_TRUSTED_MS) checkName();
}

/** By id where it is known, since a name can pass to someone else.
 * @param {{name: string, player_id?: string}} player */
export function isMe({ name, player_id }) {
  const user = currentUser();
  return user?.playerId && player_id ? user.playerId === player_id : user?.name === name;
}

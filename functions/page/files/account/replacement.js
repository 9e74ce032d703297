// Replacing this browser's key, so that no lost answer loses the account.

import { isUnknownKey, mayHaveLanded, randomId } from "puzzlebox-client";
import { toast } from "../ui/feedback.js";
import { api, currentUser, ownProfile, requireUser, updateUser } from "./session.js";

/** @typedef {import("./session.js").User} User */

/** By old key, for the requests that were sent with it. @type {Map<string, string>} */
const newKeys = new Map();

/** Starts a replacement, or finishes the one that has had no answer. @param {AbortSignal} [signal] */
export async function replaceKey(signal) {
  // A read goes first, so that an offline browser is left in no doubt about its key.
  if (!requireUser().replacementId) await ownProfile({ signal });
  await send(requireUser(), signal);
}

/** @param {User} user @param {AbortSignal} [signal] */
async function send(user, signal) {
  const { key, replacementId: id = randomId() } = user;
  updateUser(user, { replacementId: id });
  try {
    const { user_key } = await api.replaceKey({ key, id, signal });
    newKeys.set(key, user_key);
    updateUser(user, { key: user_key, replacementId: undefined, needsReminder: true });
    toast("This browser now has your new key.");
  } catch (error) {
    const neverLanded = isUnknownKey(error) || !(user.replacementId || mayHaveLanded(error));
    if (neverLanded) updateUser(user, { replacementId: undefined });
    throw error;
  }
}

/** A key that has ended while its replacement had no answer gets that answer now. @param {string} key */
export async function findNewKey(key) {
  const user = currentUser();
  if (user?.key === key && user.replacementId) await send(user);
  return newKeys.get(key);
}

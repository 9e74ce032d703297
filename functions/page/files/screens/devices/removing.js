// Ending a way into the account: a key, or a linked sign-in.

import { hasCode, isUnknownKey, mayHaveLanded } from "puzzlebox-client";
import { api, requireUser, signOut } from "../../account/session.js";
import { ask } from "../../ui/dialog.js";
import { h, warning } from "../../ui/dom.js";
import { toast } from "../../ui/feedback.js";

const LAST_WAY = "That is now the only way into your account, so it stays. Add a key first.";
const ALREADY_ENDED =
  "That key has already ended. If its device replaced it, the new key still works: close this and check the list.";

/** @param {DeviceKey} key */
export const keyName = ({ label }) => h("bdi", {}, label ?? "Unlabelled key");

/** @param {Identity} identity */
export const identityName = ({ subject, issuer }) =>
  h("span", {}, h("bdi", {}, subject), " at ", h("bdi", {}, issuer));

/** @param {DeviceKey} key @param {boolean} isLastKey */
export function confirmRevoking(key, isLastKey) {
  const wayBack = isLastKey
    ? "It is your last key, and this page can’t run your linked sign-in. You will need the site that does."
    : "To come back you will need one of your other keys, so be sure that you have one.";
  return confirmRemoval({
    title: key.current ? "Revoke this device’s key?" : "Revoke this key?",
    body: key.current
      ? [
          h("p", {}, "This signs you out here, and on any device that shares the key."),
          warning(wayBack),
        ]
      : [h("p", {}, "“", keyName(key), "” stops working at once, and its device is signed out.")],
    accept: key.current ? "Revoke and sign out" : "Revoke the key",
    doubt: "The key may have been revoked.",
    submit: async (signal) => toast(await revoke(key, signal)),
  });
}

/** @param {DeviceKey} key @param {AbortSignal} signal @returns {Promise<string>} What to say. */
async function revoke({ key_id, current }, signal) {
  const user = requireUser();
  try {
    await api.revokeKey(key_id, { signal });
  } catch (error) {
    // A repeat finds its work done: the key is gone, and is refused if it was the one that asked.
    const isDone = current
      ? isUnknownKey(error)
      : hasCode(error, "key_not_found") && mayHaveLanded(error);
    if (!isDone) throw hasCode(error, "key_not_found") ? new Error(ALREADY_ENDED) : error;
  }
  if (!current) return "The key is revoked.";
  signOut(user);
  return "This device’s key has ended, and you are signed out.";
}

/** @param {Identity} identity */
export const confirmUnlinking = (identity) =>
  confirmRemoval({
    title: "Unlink this sign-in?",
    body: [
      h("p", {}, identityName(identity), " will no longer lead to this account."),
      h("p", {}, "The keys that it has already made work until you revoke them."),
    ],
    accept: "Unlink it",
    doubt: "It may have been unlinked.",
    submit: async (signal) => {
      await api.unlinkIdentity(identity.identity_id, { signal }).catch((error) => {
        if (!hasCode(error, "identity_not_found")) throw error;
      });
      toast("The sign-in is unlinked.");
    },
  });

/** @param {import("../../ui/dialog.js").Form} form
 * @returns {Promise<boolean>} Whether a request was sent, so that the lists may have changed. */
async function confirmRemoval(form) {
  let wasSent = false;
  /** @param {AbortSignal} signal */
  async function submit(signal) {
    wasSent = true;
    try {
      await form.submit?.(signal);
    } catch (error) {
      throw hasCode(error, "last_key") ? new Error(LAST_WAY) : error;
    }
  }
  await ask({ ...form, danger: true, submit });
  return wasSent;
}

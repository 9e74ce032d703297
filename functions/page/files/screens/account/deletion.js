// Deleting the account. Only the server's word counts as deleted: a key that has stopped working
// may as well have been replaced or revoked.

import { hasCode, isUnknownKey, mayHaveLanded } from "puzzlebox-client";
import {
  api,
  currentUser,
  ownProfile,
  requireUser,
  signOut,
  updateUser,
} from "../../account/session.js";
import { ask, tell } from "../../ui/dialog.js";
import { field, h, notice, playerName, reloadScreen, warning } from "../../ui/dom.js";
import { button, DANGER, toast } from "../../ui/feedback.js";

/** @typedef {import("../../account/session.js").User} User */
/** @typedef {{user: User, fate: "deleted" | keyof typeof WORDS}} Outcome */

/** A title and a text for each way in which the key can turn out to be dead. */
const WORDS = {
  refused: [
    "Nothing was deleted",
    "Your key no longer works. To delete the account, sign in with a key that does.",
  ],
  survives: [
    "Your account still exists",
    "Your key was replaced or revoked before the deletion arrived. To delete the account, sign in with a key that works.",
  ],
  unlisted: [
    "Your account seems to be gone",
    "The server’s answer was lost, but your key has ended and your profile is gone. The account is still there only if another device both renamed it and ended this key.",
  ],
};

/** No request stays on its way for this long. */
const LATEST_ARRIVAL_MS = 300_000;

export async function confirmDeletion() {
  const word = h("input", { required: true, autocomplete: "off", autocapitalize: "none" });
  /** @type {Outcome | undefined} */
  let outcome;
  await ask({
    title: "Delete your account?",
    body: [
      h(
        "p",
        {},
        "This removes ",
        playerName(requireUser().name),
        " with every game, point and ranking. It can’t be undone.",
      ),
      field("Type “delete” to confirm", word),
    ],
    accept: "Delete for good",
    danger: true,
    doubt: "The deletion may have begun. Your account page says where it stands.",
    submit: async (signal) => {
      if (word.value.trim().toLowerCase() !== "delete") throw new Error("type “delete” to go on");
      outcome = await deleteAccount(signal);
    },
  });
  if (outcome) await report(outcome);
  else if (currentUser()?.deleting && location.hash === "#/account") reloadScreen();
}

/** The screen for a key that stopped working after this browser asked for deletion. */
export const interruptedDeletion = () =>
  notice(
    "Deleting your account was interrupted",
    "This browser asked for it, and never heard how it ended.",
    button("Finish deleting", async () => report(await deleteAccount()), DANGER),
  );

/** A warning for an account that still stands, while a request to delete it may yet arrive. */
export function unansweredDeletion() {
  const user = requireUser();
  if (!user.deleting) return null;
  if (Date.now() - user.deleting < LATEST_ARRIVAL_MS) {
    return warning(
      "Your request to delete this account had no answer. The account is still here, ",
      "but that request could yet arrive in the next few minutes.",
    );
  }
  updateUser(user, { deleting: undefined });
  return null;
}

/** The key is kept until the end, since only it can finish an interrupted deletion.
 * @param {AbortSignal} [signal] @returns {Promise<Outcome>} */
async function deleteAccount(signal) {
  let user = requireUser();
  try {
    // A read goes first, so that an offline browser sends nothing that could delete.
    if (!user.deleting) await reachServer(signal);
    user = requireUser();
    updateUser(user, { deleting: Date.now() });
    await api.deleteAccount({ signal });
    return { user, fate: "deleted" };
  } catch (error) {
    const isInDoubt = user.deleting || mayHaveLanded(error);
    if (!isInDoubt) updateUser(user, { deleting: undefined });
    if (!isUnknownKey(error)) throw error;
    return { user, fate: isInDoubt ? await fateOf(user, signal) : "refused" };
  }
}

/** A banned player is refused the read, but may delete all the same. @param {AbortSignal} [signal] */
const reachServer = (signal) =>
  ownProfile({ signal }).catch((error) => {
    if (!hasCode(error, "banned")) throw error;
  });

/** A name that is free, or another player's, is no proof: the account may have been renamed.
 * @param {User} user @param {AbortSignal} [signal] */
async function fateOf({ name, playerId }, signal) {
  try {
    const { player_id } = await api.player(name, { signal });
    return player_id === (playerId ?? player_id) ? "survives" : "unlisted";
  } catch (error) {
    if (hasCode(error, "user_not_found")) return "unlisted";
    throw error;
  }
}

/** @param {Outcome} outcome */
async function report({ user, fate }) {
  if (fate === "deleted") {
    signOut(user);
    return toast("Your account is deleted.");
  }
  updateUser(user, { deleting: undefined });
  const [title, text] = WORDS[fate];
  await tell({ title, body: [h("p", {}, text)], accept: "OK" });
  if (fate === "unlisted") signOut(user);
  else reloadScreen();
}

// Becoming a player: with a new name, or with a key from elsewhere.

import { hasCode } from "puzzlebox-client";
import { copyButton } from "../ui/copy.js";
import { ask, tell } from "../ui/dialog.js";
import { field, h, note, row, warning } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { keyText, unkeptWarning } from "./key-text.js";
import { nameInput } from "./name-input.js";
import { KEEP_YOUR_KEY } from "./reminder.js";
import { api, currentUser, isUserKept, setUser } from "./session.js";
import { signUp, unansweredSignUps } from "./sign-up.js";

/** Asks for a name, if there is none yet. False if the player declines. */
export async function ensureUser() {
  if (currentUser()) return true;
  const unanswered = unansweredSignUps().at(-1);
  const name = nameInput(unanswered?.name);
  /** @param {Event} event */
  const useKey = async (event) => {
    const dialog = /** @type {Element} */ (event.target).closest("dialog");
    if (await askForKey()) dialog?.close("accepted");
  };
  const isSignedIn = await ask({
    title: "Pick a name",
    body: [
      field("Name", name),
      unanswered && warning("Your last try with this name had no answer. Send it again to finish."),
      note(
        "It shows in the rankings. In place of a password you get a secret key, which you must keep. ",
        h("button", { type: "button", class: "link", onclick: useKey }, "I already have a key"),
      ),
    ],
    accept: "Let’s play",
    doubt: "The name may have been taken for you. Send it again from this browser to get its key.",
    submit: (signal) => signUp(name.value, signal),
  });
  if (isSignedIn) await urgeKeepingKey();
  return isSignedIn;
}

/** Holds the game up only if the account would otherwise go with the page. */
async function urgeKeepingKey() {
  const user = currentUser();
  if (!user?.needsReminder) return;
  if (isUserKept()) return toast(`${KEEP_YOUR_KEY} It is on your account page.`);
  await tell({
    title: "Copy your key now",
    body: [unkeptWarning(), keyText(user.key), row(copyButton("Copy key", user.key))],
    accept: "Carry on",
  });
}

/** A banned player signs in too, to export or delete their account. Only the export names them.
 * @param {string} key @param {AbortSignal} signal @returns {Promise<Profile>} */
const ownerOf = (key, signal) =>
  api.profile({ key, signal }).catch((error) => {
    if (!hasCode(error, "banned")) throw error;
    return api.request("GET", "v1/me/export", { key, signal });
  });

export function askForKey() {
  const input = h("input", { required: true, autocomplete: "off", spellcheck: "false" });
  return ask({
    title: "Sign in with your key",
    body: [field("Key", input), note("Get one from the account page on your other device.")],
    accept: "Sign in",
    submit: async (signal) => {
      const key = input.value.trim();
      if (!/^[\w-]+$/.test(key)) throw new Error("a key has only letters, digits and hyphens");
      const { name, player_id } = await ownerOf(key, signal);
      setUser({ name, key, playerId: player_id });
    },
  });
}

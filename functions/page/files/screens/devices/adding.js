// Making a key for another device.

import { randomId } from "puzzlebox-client";
import { keyText } from "../../account/key-text.js";
import { api } from "../../account/session.js";
import { copyButton } from "../../ui/copy.js";
import { ask } from "../../ui/dialog.js";
import { card, field, h, note, row, warning } from "../../ui/dom.js";
import { button, PRIMARY } from "../../ui/feedback.js";

export async function askForNewKey() {
  const label = h("input", { autocomplete: "off", dir: "auto", placeholder: "My phone" });
  // One for the whole dialog, so that pressing again after a lost answer makes no second key.
  const id = randomId();
  /** @type {{added?: {key_id: string, user_key: string}, wasSent?: boolean}} */
  const result = {};
  await ask({
    title: "Add a key",
    body: [
      field("Label", label),
      note("Optional, and up to 100 characters. It tells you later which device has this key."),
    ],
    accept: "Make the key",
    doubt: "The key may have been made. If the list has one that you never saw, revoke it.",
    submit: async (signal) => {
      result.wasSent = true;
      result.added = await api.addKey(label.value.trim() || undefined, { id, signal });
    },
  });
  return result;
}

/** @param {string} key @param {() => void} done */
export const newKeyCard = (key, done) =>
  card(
    "Your new key",
    warning("Copy it now. It is shown only this once."),
    keyText(key),
    note("On the other device, open the account page and choose “Sign in with a key”."),
    row(copyButton("Copy key", key, PRIMARY), button("Done", done)),
  );

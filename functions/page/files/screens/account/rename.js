// Changing the player's name.

import { hasCode, mayHaveLanded } from "puzzlebox-client";
import { nameInput } from "../../account/name-input.js";
import { api, checkName, currentUser, requireUser, updateUser } from "../../account/session.js";
import { ask } from "../../ui/dialog.js";
import { field, h, note, reloadScreen, row, warning } from "../../ui/dom.js";
import { button, toast } from "../../ui/feedback.js";
import { dateAndTime } from "../../ui/words.js";

/** @param {string | number} time */
const notBefore = (time) =>
  `A name can change once a day. Yours can again on ${dateAndTime(time)}.`;

/** @param {Profile} profile */
export async function askForName({ name, next_rename_at }) {
  const input = nameInput(name);
  const asked = ask({
    title: "Change your name",
    body: [
      field("New name", input),
      next_rename_at
        ? warning(notBefore(next_rename_at))
        : note(
            "It changes in your rankings, games and replays too, and anyone may take the old one. ",
            "You can do this once a day.",
          ),
    ],
    accept: "Rename",
    doubt: "Your name may have changed. If so, your account page will show it.",
    submit: (signal) => rename(input.value, signal),
  });
  input.select();
  // A rename that was given up may have taken the name all the same.
  if (!(await asked) && currentUser()?.renamingFrom) await checkName();
  if (currentUser()?.name !== name && location.hash === "#/account") reloadScreen();
}

/** An offer to finish a rename that took the new name, and was not seen to end. @param {Profile} profile */
export function unfinishedRename({ name }) {
  const { renamingFrom = name } = requireUser();
  if (renamingFrom === name) return null;
  const finish = async () => {
    await rename(name);
    reloadScreen();
  };
  return h(
    "div",
    { class: "parts" },
    warning("Your rename was interrupted, so some games and rankings may still show the old name."),
    row(button("Finish renaming", finish)),
  );
}

/** @param {string} name @param {AbortSignal} [signal] */
async function rename(name, signal) {
  const user = requireUser();
  updateUser(user, { renamingFrom: user.renamingFrom ?? user.name });
  try {
    const profile = await api.rename(name, { signal });
    updateUser(user, { name: profile.name, renamingFrom: undefined });
    toast("Your name is saved.");
  } catch (error) {
    if (!mayHaveLanded(error)) updateUser(user, { renamingFrom: user.renamingFrom });
    throw hasCode(error, "over_quota") ? new Error(notBefore(Date.now() + error.waitMs)) : error;
  }
}

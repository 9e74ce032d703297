// What the operator can do to an account.

import { hasCode, mayHaveLanded, randomId } from "puzzlebox-client";
import { keyText } from "../../account/key-text.js";
import { nameInput } from "../../account/name-input.js";
import { copyButton } from "../../ui/copy.js";
import { ask, tell } from "../../ui/dialog.js";
import { field, h, playerName, reloadScreen, row, warning } from "../../ui/dom.js";
import { button, DANGER, toast } from "../../ui/feedback.js";
import { admin } from "./admin.js";
import { accountAddress, reasonField } from "./parts.js";

const REPEAT = "It may have been done in part. Do it again to finish it.";

/** @param {Account} account */
export const accountActions = (account) =>
  row(
    button("Rename", () => rename(account)),
    button("New key", () => addKey(account)),
    account.ban
      ? button("Lift the ban", () => liftBan(account))
      : button("Ban", () => ban(account), DANGER),
    button("Delete", () => remove(account), DANGER),
  );

/** Whether `name` leads to this account. @param {string} name @param {Account} account
 * @param {AbortSignal} signal */
async function isNameOf(name, { player_id }, signal) {
  try {
    return (await admin.account(name, { query: { limit: 1 }, signal })).player_id === player_id;
  } catch (error) {
    if (hasCode(error, "user_not_found")) return false;
    throw error;
  }
}

/**
 * The routes find a player by name, and a name can pass to someone else while the screen stands
 * open. So the dialog first checks whose it is, though not when it repeats its own action.
 * @param {Account} account @param {import("../../ui/dialog.js").Form} form
 */
function askAbout(account, { submit, ...form }) {
  let mayHaveBegun = false;
  return ask({
    doubt: REPEAT,
    ...form,
    async submit(signal) {
      if (!mayHaveBegun && !(await isNameOf(account.name, account, signal)))
        throw new Error("this player has changed their name or left, so nothing was done");
      try {
        await submit?.(signal);
      } catch (error) {
        mayHaveBegun ||= mayHaveLanded(error);
        throw error;
      }
    },
  });
}

/** @param {Account} account */
async function rename(account) {
  const input = nameInput();
  input.autocomplete = "off";
  const reason = reasonField();
  let name = "";
  const isDone = await askAbout(account, {
    title: "Rename this player",
    body: [
      h("p", {}, playerName(account.name), " gets the new name in every game and ranking."),
      field("New name", input),
      reason.element,
    ],
    accept: "Rename",
    async submit(signal) {
      name = input.value.trim();
      await admin
        .changeAccount(account.name, { name, ...reason.why() }, signal)
        .catch(async (error) => {
          // After a try whose answer was lost, the old name is nobody's.
          if (!hasCode(error, "user_not_found") || !(await isNameOf(name, account, signal)))
            throw error;
        });
    },
  });
  if (!isDone) return;
  toast("The player is renamed.");
  history.replaceState(null, "", accountAddress(name));
  reloadScreen();
}

/** @param {Account} account */
async function ban(account) {
  const reason = reasonField("Reason (optional; the player sees it)");
  const isDone = await askAbout(account, {
    title: "Ban this player?",
    body: [
      h(
        "p",
        {},
        playerName(account.name),
        " leaves every ranking at once, and can only export or delete the account. You can lift the ban later.",
      ),
      reason.element,
    ],
    accept: "Ban the player",
    danger: true,
    submit: (signal) =>
      admin.changeAccount(account.name, { banned: true, ...reason.why() }, signal),
  });
  if (isDone) report("The player is banned.");
}

/** @param {Account} account */
async function liftBan(account) {
  const reason = reasonField();
  const isDone = await askAbout(account, {
    title: "Lift the ban?",
    body: [
      h("p", {}, playerName(account.name), " can play again, and returns to the rankings."),
      reason.element,
    ],
    accept: "Lift it",
    submit: (signal) =>
      admin.changeAccount(account.name, { banned: false, ...reason.why() }, signal),
  });
  if (isDone) report("The ban is lifted.");
}

/** @param {Account} account */
async function remove(account) {
  const word = h("input", { required: true, autocomplete: "off", autocapitalize: "none" });
  const reason = reasonField();
  const isDone = await askAbout(account, {
    title: "Delete this account?",
    body: [
      h(
        "p",
        {},
        "This removes ",
        playerName(account.name),
        " with every game, point and ranking. It can’t be undone.",
      ),
      reason.element,
      field("Type “delete” to confirm", word),
    ],
    accept: "Delete for good",
    danger: true,
    async submit(signal) {
      if (word.value.trim().toLowerCase() !== "delete") throw new Error("type “delete” to go on");
      await admin.deleteAccount(account.name, reason.why(), signal).catch((error) => {
        // After a try whose answer was lost, there is nobody left to delete.
        if (!hasCode(error, "user_not_found") || !mayHaveLanded(error)) throw error;
      });
    },
  });
  if (!isDone) return;
  history.replaceState(null, "", "#/operator/players");
  report("The account is deleted.");
}

/** @param {Account} account */
async function addKey(account) {
  const reason = reasonField();
  // One for the whole dialog, so that pressing again after a lost answer makes no second key.
  const id = randomId();
  let key = "";
  await askAbout(account, {
    title: "Make a new key?",
    body: [
      h(
        "p",
        {},
        "Whoever has it can play as ",
        playerName(account.name),
        ", so be sure who is asking. If the account has no room for another key, its oldest ends.",
      ),
      reason.element,
    ],
    accept: "Make the key",
    doubt: "The key may have been made. Press again before you close this, to get that same key.",
    async submit(signal) {
      key = (await admin.addKey(account.name, reason.why(), { id, signal })).user_key;
    },
  });
  if (!key) return;
  await tell({
    title: "The player’s new key",
    body: [
      warning("Copy it now. It is shown only this once."),
      keyText(key),
      row(copyButton("Copy key", key)),
    ],
    accept: "Done",
  });
  reloadScreen();
}

/** @param {string} news */
function report(news) {
  toast(news);
  reloadScreen();
}

// This browser's key: showing it, replacing it, and signing out.

import { keyText, unkeptWarning } from "../../account/key-text.js";
import { replaceKey } from "../../account/replacement.js";
import {
  currentUser,
  isUserKept,
  requireUser,
  signOut,
  updateUser,
} from "../../account/session.js";
import { copyButton } from "../../ui/copy.js";
import { ask } from "../../ui/dialog.js";
import { card, fill, h, note, row, warning } from "../../ui/dom.js";
import { button, PRIMARY } from "../../ui/feedback.js";

/** @typedef {import("../../account/session.js").User} User */

const MASK = "•".repeat(24);

/** @param {AbortSignal} signal Fires when the player leaves the screen.
 * @param {{isBanned?: boolean}} account A banned one can neither replace a key nor add one. */
export function keyCard(signal, { isBanned } = {}) {
  const content = h("div", { class: "parts" });
  let drawn = "";
  // Another tab, or any request, may change the key; a dead one must never be left to copy.
  const draw = () => {
    const user = currentUser();
    const state = `${user?.key} ${user?.replacementId}`;
    if (!user || state === drawn) return;
    drawn = state;
    fill(content, user.replacementId ? unfinishedParts() : usualParts(user));
  };

  /** @param {() => Promise<unknown>} action */
  const keepingFocus = (action) => async () => {
    await action();
    if (document.activeElement === document.body) content.querySelector("button")?.focus();
  };

  const unfinishedParts = () => [
    warning("Replacing your key has had no answer, so the old key may end at any moment."),
    row(
      button("Finish replacing", keepingFocus(replaceKey), PRIMARY),
      button("Sign out", confirmSignOut),
    ),
  ];

  /** @param {User} user */
  function usualParts(user) {
    const text = keyText(MASK);
    const endReminder = () => updateUser(user, { needsReminder: undefined });
    const reveal = button("Show", () => {
      const wasMasked = text.textContent === MASK;
      fill(text, wasMasked ? user.key : MASK);
      fill(reveal, wasMasked ? "Hide" : "Show");
      endReminder();
    });
    const copy = copyButton("Copy key", user.key);
    copy.addEventListener("click", endReminder);
    const devices = [
      " Another device can have ",
      h("a", { href: "#/devices" }, "a key of its own"),
      ".",
    ];
    return [
      isUserKept()
        ? note(
            "It signs this browser in. Keep a copy: without a key there is no way back in.",
            ...(isBanned ? [] : devices),
          )
        : unkeptWarning(),
      text,
      row(copy, reveal),
      row(
        !isBanned && button("Replace key", keepingFocus(confirmReplacement)),
        button("Sign out", confirmSignOut),
      ),
    ];
  }

  addEventListener("userchange", draw, { signal });
  draw();
  return card("Your key", content);
}

const confirmReplacement = () =>
  ask({
    title: "Replace your key?",
    body: [
      h(
        "p",
        {},
        "The old key stops working at once. Any device that shares it will need the new one.",
      ),
      !isUserKept() && unkeptWarning(),
    ],
    accept: "Replace the key",
    danger: true,
    doubt: "Your key may have been replaced. Finish replacing it before you copy it or sign out.",
    submit: replaceKey,
  });

function confirmSignOut() {
  const user = requireUser();
  const advice = user.replacementId
    ? warning("Finish replacing your key first. Only this browser can get the new one.")
    : h("p", {}, "You need a key to get back in. Copy yours first, unless another device has one.");
  return ask({
    title: "Sign out?",
    body: [advice],
    accept: user.replacementId ? "Sign out anyway" : "Sign out",
    danger: true,
    submit: () => signOut(requireUser()),
  });
}

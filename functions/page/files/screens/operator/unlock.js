// Asking for the operator's key.

import { hasCode } from "puzzlebox-client";
import {
  field,
  h,
  heading,
  linkButton,
  note,
  notice,
  reloadScreen,
  warning,
} from "../../ui/dom.js";
import { currentAccess, hasOperator, unlock } from "./admin.js";
import { inlineForm } from "./parts.js";

const WRONG_KEY = "That is not the operator’s key.";

export async function unlockScreen() {
  if (!(await hasOperator())) {
    return notice(
      "The operator is off",
      "This server has no operator’s key. Set the stack’s OperatorKeyDigest, or start a local server with --operator-key.",
      linkButton("#/", "Back to the games"),
    );
  }
  // A password manager files the key under this name.
  const user = h("input", { autocomplete: "username", value: "operator", hidden: true });
  const key = h("input", {
    type: "password",
    autocomplete: "current-password",
    required: true,
    "data-start": true,
  });
  const form = inlineForm([user, field("Operator’s key", key)], "Unlock", async () => {
    const text = key.value.trim();
    // `fetch` refuses other text in a header, and that would pass for a network failure.
    if (!/^[ -~]+$/.test(text)) throw new Error(WRONG_KEY);
    await unlock(text).catch((error) => {
      throw hasCode(error, "unknown_key", "missing_key") ? new Error(WRONG_KEY) : error;
    });
    reloadScreen();
  });
  return h(
    "div",
    { class: "notice" },
    heading("Operator", "For whoever runs this site."),
    currentAccess() === "refused" && warning("The server no longer takes the key that you gave."),
    h(
      "div",
      { class: "card" },
      form,
      note("The page stores the key nowhere, and forgets it when you reload or close the tab."),
    ),
  );
}

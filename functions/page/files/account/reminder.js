// Reminds a new player to take a copy of their key, until they have.

import { byId, fill, h, icon } from "../ui/dom.js";
import { currentUser, updateUser } from "./session.js";

export const KEEP_YOUR_KEY = "Keep a copy of your key: it is your only way back into this account.";

export function drawReminder() {
  const user = currentUser();
  const reminder = byId("reminder");
  reminder.hidden = !user?.needsReminder;
  if (!user?.needsReminder) return fill(reminder);
  const onclick = () => updateUser(user, { needsReminder: undefined });
  fill(
    reminder,
    h("p", {}, KEEP_YOUR_KEY, " ", h("a", { href: "#/account" }, "Get my key")),
    h("button", { "aria-label": "Dismiss the reminder", onclick }, icon("close")),
  );
}

// The screen that an invitation leads to.

import { api } from "../client/session.js";
import { invitedKind } from "../games/catalog.js";
import { enter } from "../play/start.js";
import { h, heading, linkButton, row } from "../ui/dom.js";
import { button, PRIMARY } from "../ui/feedback.js";
import { gameCard } from "./home.js";

/** @param {Visit} visit */
export async function joinScreen({ id }) {
  const kind = invitedKind();
  const join = () => enter(() => api.join(id));
  const answers = row(button("Join the game", join, PRIMARY), linkButton("#/", "Not now"));
  return h(
    "div",
    { class: "notice" },
    heading("You’re invited", "A friend has challenged you to a race."),
    kind ? gameCard(kind, h("p", {}, kind.rivals?.invitation), answers) : answers,
  );
}

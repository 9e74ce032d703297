// Taking the player's data away: a copy of it, or all of it for good.

import { api } from "../../account/session.js";
import { card, h, note, row } from "../../ui/dom.js";
import { button, DANGER } from "../../ui/feedback.js";
import { confirmDeletion } from "./deletion.js";

async function download() {
  const json = JSON.stringify(await api.exportAccount(), null, 2);
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  h("a", { href, download: "puzzlebox-export.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const dataCard = () =>
  card(
    "Your data",
    note("Take a copy of everything stored about you, or remove it all."),
    row(button("Export", download), button("Delete account", confirmDeletion, DANGER)),
  );

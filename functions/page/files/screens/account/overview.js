// The player's own account: `#/account?games=FILTER`.

import { isUnknownKey } from "puzzlebox-client";
import { ownProfile, requireUser } from "../../account/session.js";
import { h, heading, linkButton, playerName, row } from "../../ui/dom.js";
import { button } from "../../ui/feedback.js";
import { profileAddress } from "../../ui/links.js";
import { longDate } from "../../ui/words.js";
import { statisticsCard, streaksCard } from "../players/statistics.js";
import { dataCard } from "./data.js";
import { interruptedDeletion, unansweredDeletion } from "./deletion.js";
import { historyCard } from "./history.js";
import { keyCard } from "./key.js";
import { askForName, unfinishedRename } from "./rename.js";

/** @param {Visit} visit */
export async function accountScreen(visit) {
  const { deleting } = requireUser();
  try {
    const [profile, games] = await Promise.all([ownProfile(), historyCard(visit)]);
    return overview(profile, games, visit.signal);
  } catch (error) {
    if (deleting && isUnknownKey(error)) return interruptedDeletion();
    throw error;
  }
}

/** @param {Profile} profile @param {HTMLElement} games @param {AbortSignal} signal */
function overview(profile, games, signal) {
  return h(
    "div",
    { class: "stack" },
    heading(playerName(profile.name), `Playing since ${longDate(profile.created_at)}.`),
    row(
      button("Change name", () => askForName(profile)),
      linkButton("#/devices", "Devices"),
      linkButton(profileAddress(profile.name), "Public profile"),
    ),
    unansweredDeletion(),
    unfinishedRename(profile),
    h(
      "div",
      { class: "columns" },
      h("div", { class: "stack" }, statisticsCard(profile), games),
      h("div", { class: "stack" }, streaksCard(profile), keyCard(signal), dataCard()),
    ),
  );
}

// Which players a ranking is of.

import { api, currentUser } from "../../account/session.js";
import { select } from "../../ui/dom.js";

/** Offers everyone, the player's groups, and the one that the address names.
 * @param {string | null} wanted */
export async function groupChooser(wanted) {
  // The rankings are public, so they are shown even if the player's groups cannot be.
  const groups = currentUser() ? await api.groups().catch(() => []) : [];
  const options = [["", "Everyone"], ...groups.map(({ group_key, name }) => [group_key, name])];
  if (wanted && !options.some(([key]) => key === wanted)) {
    // If there is no such group, the ranking says so.
    const { name } = await api.group(wanted).catch(() => ({ name: "Unknown group" }));
    options.push([wanted, name]);
  }
  return select(options, wanted ?? "");
}

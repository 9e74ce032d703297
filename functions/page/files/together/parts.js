// What the screens of races, shared games and groups have in common.

import { hasCode } from "puzzlebox-client";
import { isMe } from "../account/session.js";
import { copyButton, fullLink } from "../ui/copy.js";
import { fill, h, linkButton, notice, playerName, row } from "../ui/dom.js";
import { button } from "../ui/feedback.js";

/** The link, and the ways to send it. @param {string} address @param {string} text Sent with it. */
export function inviteLink(address, text) {
  const url = fullLink(address);
  const input = h("input", { readonly: true, value: url, "aria-label": "Invite link" });
  input.onfocus = () => input.select();
  // Closing the system's sheet rejects too.
  const share = () => navigator.share({ text, url }).catch(() => {});
  const ways = row(
    copyButton("Copy invite link", url),
    "share" in navigator && button("Share", share),
  );
  return h("div", { class: "invite" }, input, ways);
}

/** Undefined if the link that `request` follows leads nowhere.
 * @template T @param {string} key @param {(key: string) => Promise<T>} request */
export async function followLink(key, request) {
  if (!/^[\w-]+$/.test(key)) return undefined;
  return request(key).catch((error) => {
    if (!hasCode(error, "race_not_found", "game_not_found", "group_not_found")) throw error;
    return undefined;
  });
}

/** @param {string} what @param {string} otherwise Why else the link may be dead. @param {Child} wayOn */
export const deadLink = (what, otherwise, wayOn) =>
  notice(
    `No ${what} at this link`,
    `The link may have been cut short, or ${otherwise}. Ask for a new one.`,
    wayOn,
    linkButton("#/", "Back to the games"),
  );

/** @param {{name: string, player_id?: string}} player */
export const nameAndYou = (player) =>
  h("span", { class: "who" }, playerName(player.name), isMe(player) && " (you)");

/** Who is in a lobby. @param {string[]} names @param {string | null} host */
export const roster = (names, host) =>
  h(
    "ul",
    { class: "roster", "aria-label": "Players" },
    names.map((name) =>
      h("li", {}, nameAndYou({ name }), name === host && h("span", { class: "badge" }, "Host")),
    ),
  );

/** A place for words that come and go, which a screen reader hears once. */
export function statusLine(look = "note") {
  const element = h("p", { class: `${look} status-line`, role: "status" });
  /** @param {string | false | null | undefined} words */
  const say = (words) => element.textContent !== (words || "") && fill(element, words);
  return { element, say };
}

/** @type {Partial<Record<import("puzzlebox-client").FeedState, string>>} */
export const FEED_WORDS = {
  polling: "Reconnecting. Until then, news may come a few seconds late.",
  resting: "Updates are paused. Tap or press any key to catch up.",
};

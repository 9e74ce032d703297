// Finding a player, and their account: `#/operator/players?name=NAME`.

import { hasCode, isOver } from "puzzlebox-client";
import { variantName } from "../../games/catalog.js";
import { verdictBadge } from "../../play/fair-play.js";
import { card, field, h, note, playerName, reloadScreen, tableRow, warning } from "../../ui/dom.js";
import { pagedTable } from "../../ui/paged-table.js";
import { capital, counted, dateAndTime, exactTime, longDate } from "../../ui/words.js";
import { identityName, keyName } from "../devices/removing.js";
import { gameName, statisticsCard, streaksCard } from "../players/statistics.js";
import { accountActions } from "./account-actions.js";
import { admin } from "./admin.js";
import { accountAddress, gameAddress, inlineForm } from "./parts.js";

/** @param {Visit} visit */
export async function playersSection({ query }) {
  const name = query.get("name")?.trim();
  return [searchCard(name), ...(name ? await findings(name) : [])];
}

/** @param {string | undefined} value */
function searchCard(value) {
  const input = h("input", {
    type: "search",
    required: true,
    autocomplete: "off",
    spellcheck: "false",
    dir: "auto",
    value,
    "data-start": true,
  });
  const form = inlineForm([field("Whole name, in any case", input)], "Find", () => {
    if (input.value.trim() === value) reloadScreen();
    else location.hash = accountAddress(input.value.trim());
  });
  form.classList.add("search");
  return card("Find a player", form);
}

/** @param {string} name */
async function findings(name) {
  try {
    return await accountView(await admin.account(name));
  } catch (error) {
    // The other two are for text that could be nobody's name.
    if (!hasCode(error, "user_not_found", "bad_field", "route_not_found")) throw error;
    return [card("No such player", note("Nobody is called “", playerName(name), "”."))];
  }
}

/** @param {Account} account */
async function accountView(account) {
  const { name, player_id, created_at, ban } = account;
  const reason = ban?.reason ? ["Reason: ", h("bdi", {}, ban.reason)] : ["No reason was given."];
  return [
    h(
      "section",
      { class: "card" },
      h("h2", {}, playerName(name)),
      note(`Playing since ${longDate(created_at)}. Player id `, h("code", {}, player_id)),
      ban && warning(`Banned since ${dateAndTime(ban.at)}. `, ...reason),
      accountActions(account),
    ),
    h(
      "div",
      { class: "columns" },
      h("div", { class: "stack" }, await gamesCard(account)),
      h(
        "div",
        { class: "stack" },
        statisticsCard(account),
        streaksCard(account),
        waysInCard(account),
      ),
    ),
  ];
}

/** @param {Account} account It holds the first page. */
async function gamesCard(account) {
  const list = pagedTable(["Game", "Result", "Open"]);
  const unread = h("p", { class: "note", hidden: true });
  let unreadCount = 0;
  await list.show(async (cursor) => {
    const page = cursor ? await admin.account(account.name, { query: { cursor } }) : account;
    unreadCount += page.unreadable?.length ?? 0;
    unread.textContent = `The server cannot read ${counted(unreadCount, "more game")}.`;
    unread.hidden = unreadCount === 0;
    return { rows: page.games.map(gameRow), next_cursor: page.next_cursor };
  }, "No games.");
  return card("Games", list.element, unread);
}

/** @param {GameSummary} game */
function gameRow(game) {
  const { kind, status, fair_play, hints } = game;
  const details = [
    status === "won" && exactTime(game.elapsed_ms),
    game.points > 0 && `+${game.points}`,
    hints > 0 && counted(hints, "hint"),
  ];
  return tableRow(
    gameName(kind, `${variantName(game)} · ${longDate(game.created_at)}`),
    h(
      "span",
      {},
      fair_play ? verdictBadge(fair_play) : h("span", { class: "badge" }, capital(status)),
      h("small", {}, details.filter(Boolean).join(" · ")),
    ),
    isOver(game) && h("a", { href: gameAddress(game.game_key) }, fair_play ? "Review" : "Replay"),
  );
}

/** @param {Account} account */
function waysInCard({ keys, identities }) {
  /** @param {Child} title @param {string} detail */
  const item = (title, detail) =>
    h("li", {}, h("div", {}, h("p", {}, title), h("small", {}, detail)));
  return card(
    "Keys and sign-ins",
    h(
      "ul",
      { class: "ways-in" },
      keys.map((key) => item(keyName(key), `Added ${dateAndTime(key.created_at)}`)),
      identities.map((it) => item(identityName(it), `Linked ${dateAndTime(it.linked_at)}`)),
    ),
  );
}

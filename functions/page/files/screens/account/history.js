// The player's games, newest first.

import { isOver } from "puzzlebox-client";
import { api } from "../../account/session.js";
import { findKind, variantName } from "../../games/catalog.js";
import { exclusion, reasonList } from "../../play/fair-play.js";
import { card, fill, h, row, select, tableRow } from "../../ui/dom.js";
import { gameAddress } from "../../ui/links.js";
import { pagedTable } from "../../ui/paged-table.js";
import { capital, counted, exactTime, shortDate } from "../../ui/words.js";
import { gameName } from "../players/statistics.js";

const ROWS_AT_ONCE = 10;
const FILTERS = [
  ["", "All games"],
  ["unfinished", "Unfinished"],
  ["finished", "Finished"],
];

/** Opens to say why a win is not in the fair rankings. @param {FairPlay | undefined} fairPlay */
function whyLeftOut(fairPlay) {
  const label = exclusion(fairPlay);
  if (!fairPlay || !label) return null;
  return h("details", { class: "left-out" }, h("summary", {}, label), reasonList(fairPlay));
}

/** @param {GameSummary} game */
function historyRow(game) {
  const when = shortDate(game.created_at);
  // A race has its replays among its results, and none until it is finished.
  const [href, label] =
    isOver(game) && !game.race_key
      ? [`#/replay/${game.game_key}`, "Replay"]
      : [gameAddress(game), isOver(game) ? "Results" : "Resume"];
  const score = `${exactTime(game.elapsed_ms)}${game.points ? ` · +${game.points}` : ""}`;
  return tableRow(
    h("div", {}, gameName(game.kind, `${variantName(game)} · ${when}`), whyLeftOut(game.fair_play)),
    h(
      "span",
      {},
      h("span", { class: `badge ${game.status}` }, capital(game.status)),
      game.status === "won" && h("small", {}, score),
    ),
    findKind(game.kind) && h("a", { href }, label),
  );
}

/** The address keeps the filter, so that Back and a reload do. @param {Visit} visit */
export async function historyCard({ query, signal }) {
  const filter = select(FILTERS, query.get("games") ?? "");
  filter.setAttribute("aria-label", "Games to show");
  const list = pagedTable(["Game", "Result", "Open"], ROWS_AT_ONCE);
  const warning = h("p", { class: "note", role: "status", hidden: true });
  const show = () => {
    /** The keys from every page so far. @type {Set<string>} */
    const unread = new Set();
    const status = /** @type {Schemas["GameProgress"]} */ (filter.value);
    return list.show(async (cursor) => {
      const {
        games,
        unreadable = [],
        next_cursor,
      } = await api.history({ status, limit: ROWS_AT_ONCE, cursor });
      for (const { game_key } of unreadable) unread.add(game_key);
      if (status === filter.value) {
        fill(
          warning,
          `This list leaves out ${counted(unread.size, "game")} that the server cannot read.`,
        );
        warning.hidden = unread.size === 0;
      }
      return { rows: games.map(historyRow), next_cursor };
    }, "No games here yet.");
  };
  filter.onchange = () => {
    const address = filter.value ? `#/account?games=${filter.value}` : "#/account";
    if (!signal.aborted) history.replaceState(null, "", address);
    show();
  };
  await show();
  return card("History", row(filter), list.element, warning);
}

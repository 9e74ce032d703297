// The player's games, newest first.

import { isOver } from "puzzlebox-client";
import { api } from "../../account/session.js";
import { findKind, variantName } from "../../games/catalog.js";
import { exclusion, reasonList } from "../../play/fair-play.js";
import { card, fill, h, row, select, tableRow } from "../../ui/dom.js";
import { gameAddress } from "../../ui/links.js";
import { pagedTable } from "../../ui/paged-table.js";
import { capital, counted, exactTime } from "../../ui/words.js";
import { gameName } from "../players/statistics.js";

/** Opens to say why a win is not in the fair rankings. @param {FairPlay | undefined} fairPlay */
function whyLeftOut(fairPlay) {
  const label = exclusion(fairPlay);
  if (!fairPlay || !label) return null;
  return h("details", { class: "left-out" }, h("summary", {}, label), reasonList(fairPlay));
}

/** @param {GameSummary} game */
function historyRow(game) {
  const when = new Date(game.created_at).toLocaleDateString("en", {
    month: "short",
    day: "numeric",
  });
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

export async function historyCard() {
  const filter = select(
    [
      ["", "All games"],
      ["unfinished", "Unfinished"],
      ["finished", "Finished"],
    ],
    "",
  );
  filter.setAttribute("aria-label", "Games to show");
  const list = pagedTable(["Game", "Result", "Open"]);
  const warning = h("p", { class: "note", role: "status", hidden: true });
  const show = () => {
    /** The keys from every page so far. @type {Set<string>} */
    const unread = new Set();
    const status = filter.value;
    return list.show(async (cursor) => {
      const {
        games,
        unreadable = [],
        next_cursor,
      } = await api.history({ status, limit: 10, cursor });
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
  filter.onchange = show;
  await show();
  return card("History", row(filter), list.element, warning);
}

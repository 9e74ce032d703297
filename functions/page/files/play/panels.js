// What stands beside a board: the result, the players, and the rules.

import { currentUser } from "../client/session.js";
import { requireKind } from "../games/catalog.js";
import { copyButton, fullLink } from "../ui/copy.js";
import { card, figures, h, linkButton, note, playerName, row } from "../ui/dom.js";
import { button, PRIMARY } from "../ui/feedback.js";
import { exactTime } from "../ui/words.js";
import { exclusion, explainVerdict } from "./fair-play.js";
import { settingsLike, start } from "./start.js";

/** @param {Kind} kind */
export function rulesPanel({ help: { goal, controls } }) {
  const items = [...controls, ["Hint", "H"], ["New", "F2"]].flatMap(([what, how]) => [
    h("dt", {}, what),
    h("dd", {}, how),
  ]);
  return card("How to play", note(goal), h("dl", { class: "controls" }, items));
}

/** @param {Game} game */
export function outcome({ kind, status, state, out_of_moves }) {
  if (status === "won") return "You won!";
  if (status === "expired") return "Time’s up";
  if (out_of_moves) return "You ran out of moves";
  return requireKind(kind).defeat?.(state) ?? "You lost";
}

/** @param {Game} game */
export function resultPanel(game) {
  const { kind, status, ranked, daily, share, fair_play } = game;
  /** @type {[string, string | number][]} */
  const results = [["Time", exactTime(game.elapsed_ms)]];
  const hasScored = status === "won" && ranked && fair_play?.verdict !== "void";
  if (hasScored) results.push(["Points", `+${game.points}`]);
  const ranking = daily ? `daily-${kind}?period=${game.date}&` : `${kind}-${game.preset}?`;
  const isLeftOut = fair_play && exclusion(fair_play);
  const view = `around=me${isLeftOut ? "&fair=false" : ""}`;
  const panel = card(
    outcome(game),
    figures(results),
    isLeftOut && explainVerdict(fair_play),
    share && h("pre", { class: "share", tabindex: 0 }, share),
    row(
      share
        ? copyButton("Copy result", `${share}\n${fullLink("#/daily")}`, PRIMARY)
        : button("Play again", () => start(settingsLike(game)), PRIMARY),
      linkButton(`#/replay/${game.game_key}`, "Replay"),
      hasScored && linkButton(`#/rankings/${ranking}${view}`, "Ranking"),
    ),
  );
  panel.classList.add("result", status);
  panel.tabIndex = -1;
  return panel;
}

/** Stays while friends can still join. @param {Game} game @param {Rivals<unknown>} rivals */
export function invitePanel({ game_key }, { lobbyNote }) {
  const link = fullLink(`#/join/${game_key}`);
  return card(
    "Lobby",
    note(lobbyNote),
    h("input", { readonly: true, value: link, "aria-label": "Invite link" }),
    row(copyButton("Copy invite link", link)),
  );
}

/** @param {Game} game @param {Rivals<unknown>} rivals */
export function playersPanel({ state, status }, rivals) {
  const standings = rivals.standings(state, currentUser()?.name ?? "");
  const items = standings.map(({ name, progress, detail, hasWon }, at) =>
    h(
      "li",
      { "--progress": progress },
      h("span", {}, playerName(name), at === 0 && " (you)"),
      hasWon && h("span", { class: "badge won" }, "Winner"),
      h("span", { class: "note" }, status === "ready" ? "ready" : detail),
    ),
  );
  return card("Players", h("ul", { class: "players" }, items));
}

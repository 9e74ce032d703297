// What stands beside a board: the result and the rules.

import { requireKind } from "../games/catalog.js";
import { copyButton, fullLink } from "../ui/copy.js";
import { card, figures, h, isTouchScreen, linkButton, note, row } from "../ui/dom.js";
import { button, PRIMARY } from "../ui/feedback.js";
import { exactTime } from "../ui/words.js";
import { exclusion, explainVerdict } from "./fair-play.js";
import { nextDailyNote, shareText } from "./share.js";

/** @param {Kind} kind @param {string[][]} keys The screen's own, which a touch screen lacks. */
export function rulesPanel({ help: { goal, controls } }, ...keys) {
  const ways = isTouchScreen()
    ? controls.map(([what, how, byTouch = how]) => [what, byTouch])
    : [...controls, ["Hint", "H"], ...keys];
  const items = ways.flatMap(([what, how]) => (how ? [h("dt", {}, what), h("dd", {}, how)] : []));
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
function whyUnranked({ preset, daily, hints, players }) {
  if (!preset) return "A custom game is unranked, so it earns no points.";
  if (daily && hints === 0) return "A daily earns points only on its own day.";
  // The players of a shared game are all told of a hint, whoever wins.
  return players.length === 1 && "You took a hint, so this win earns no points.";
}

/** @param {Game} game @param {() => unknown} playAgain @param {Child} [remarks] */
export function resultPanel(game, playAgain, remarks) {
  const { kind, status, ranked, daily, fair_play } = game;
  const share = shareText(game);
  /** @type {[string, string | number][]} */
  const results = [["Time", exactTime(game.elapsed_ms)]];
  const hasScored = status === "won" && ranked && fair_play?.verdict !== "void";
  if (hasScored) results.push(["Points", `+${game.points}`]);
  const ranking = daily ? `daily-${kind}?period=${game.date}&` : `${kind}-${game.preset}?`;
  const isLeftOut = fair_play && exclusion(fair_play);
  const view = `around=me${isLeftOut ? "&fair=false" : ""}`;
  const reason = status === "won" && !ranked && whyUnranked(game);
  const panel = card(
    outcome(game),
    figures(results),
    isLeftOut && explainVerdict(fair_play),
    reason && note(reason),
    remarks,
    share && h("pre", { class: "share", tabindex: 0 }, share),
    nextDailyNote(game),
    row(
      share
        ? copyButton("Copy result", `${share}\n${fullLink("#/daily")}`, PRIMARY)
        : button("Play again", playAgain, PRIMARY),
      linkButton(`#/replay/${game.game_key}`, "Replay"),
      hasScored && linkButton(`#/rankings/${ranking}${view}`, "Ranking"),
    ),
  );
  panel.classList.add("result", status);
  panel.tabIndex = -1;
  return panel;
}

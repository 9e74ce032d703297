// The screen that a replay's link leads to: `#/replay/KEY`.

import { start } from "../../play/start.js";
import { copyButton, fullLink } from "../../ui/copy.js";
import { card, h, note, playerName, row } from "../../ui/dom.js";
import { button, PRIMARY } from "../../ui/feedback.js";
import { findReplay } from "./access.js";
import { replayPlayer } from "./player.js";

/** @param {Visit} visit */
export async function replayScreen({ id, signal }) {
  const { replay, refusal } = await findReplay(id);
  if (!replay) return refusal;
  const { layout, players, winner } = replay;
  const { kind, stage, figures, review } = await replayPlayer(replay, signal);
  const names = players.map((name) =>
    h("span", { class: `badge ${name === winner ? "won" : ""}` }, playerName(name)),
  );
  const summary = card(
    winner ? "Solved" : "Not solved",
    figures,
    row(
      button("Play this puzzle", () => start({ kind: kind.name, layout }), PRIMARY),
      copyButton("Copy link", fullLink(`#/replay/${id}`)),
    ),
    note("A daily’s link opens for others once its day has ended."),
  );
  return h(
    "div",
    { class: `play ${kind.name}` },
    h("header", {}, h("h1", {}, `${kind.title} replay`), h("p", { class: "badges" }, names)),
    stage,
    h("div", { class: "side" }, summary, review),
  );
}

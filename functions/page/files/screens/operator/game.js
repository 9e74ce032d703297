// One game's replay beside its verdict: in the queue, or alone at `#/operator/game?key=KEY`.

import { hasCode } from "puzzlebox-client";
import { titleOf } from "../../games/catalog.js";
import { card, field, h, note, playerName } from "../../ui/dom.js";
import { sentence } from "../../ui/feedback.js";
import { replayPlayer } from "../replay/player.js";
import { admin } from "./admin.js";
import { accountLink, gameAddress, inlineForm } from "./parts.js";
import { rulingCard } from "./ruling.js";

/**
 * A replay that cannot be shown leaves the rest in place, so the win can still be ruled on.
 * @param {{kind: string, names: string[], facts: Child[], verdict: HTMLElement}} game
 * @param {Promise<Replay>} replay @param {AbortSignal} signal
 */
export async function gameView({ kind, names, facts, verdict }, replay, signal) {
  const { stage, figures, review } = await replay
    .then((it) => replayPlayer(it, signal))
    .catch((error) => ({
      stage: card("No replay", note(sentence(error))),
      figures: null,
      review: null,
    }));
  const players = names.flatMap((name, at) => [at > 0 && ", ", accountLink(name)]);
  return h(
    "div",
    { class: `play ${kind}` },
    h("header", {}, h("h2", { tabindex: -1 }, `${titleOf(kind)} by `, players), note(...facts)),
    stage,
    h("div", { class: "side" }, verdict, figures && card("Figures", figures), review),
  );
}

/** @param {Visit} visit */
export async function gameSection({ query, signal }) {
  const gameKey = query.get("key") ?? "";
  try {
    const replay = await admin.replay(gameKey);
    const { kind, players, winner, daily, fair_play } = replay;
    const verdict = fair_play
      ? rulingCard(gameKey, fair_play)
      : card("Verdict", note("Only a ranked win has one."));
    const facts = [
      daily && "A daily. ",
      ...(winner ? ["Won by ", playerName(winner), "."] : ["Not won."]),
    ];
    return [
      await gameView({ kind, names: players, facts, verdict }, Promise.resolve(replay), signal),
    ];
  } catch (error) {
    if (!hasCode(error, "game_not_found", "route_not_found")) throw error;
    return [
      card("No such game", note("The key is incomplete, or the game is no longer kept.")),
      gameFinder(),
    ];
  }
}

/** For a game that somebody reports. */
export function gameFinder() {
  const input = h("input", { required: true, autocomplete: "off", spellcheck: "false" });
  const form = inlineForm([field("A replay’s link, or a game’s key", input)], "Open", () => {
    location.hash = gameAddress(input.value.trim().split("/").at(-1) ?? "");
  });
  form.classList.add("search");
  return card("Open any game", form);
}

// The table of a race's players: their bars while it runs, and their results after.

import { isMe } from "../../account/session.js";
import { verdictBadge } from "../../play/fair-play.js";
import { progressBar } from "../../together/bars.js";
import { FEED_WORDS, nameAndYou, statusLine } from "../../together/parts.js";
import { card, fill, h, note, table, tableRow } from "../../ui/dom.js";
import { announce } from "../../ui/feedback.js";
import { ordinal, score, setback } from "./words.js";

/** @param {import("./live-race.js").LiveRace} live */
export function standingsCard(live) {
  const isFinished = live.race.status === "finished";
  const title = isFinished ? "Results" : "Standings";
  const body = h("tbody");
  const grid = table(["Place", "Player", isFinished ? "Result" : "Progress"], body);
  const list = h(
    "div",
    { class: "standings", role: "group", "aria-label": title, tabindex: 0 },
    grid,
  );
  const nobody = note(isFinished ? "Nobody played." : "Nobody has played yet.");
  const connection = statusLine();
  let shown = live.race.standings;
  let drawn = "";

  function draw() {
    const { standings } = live.race;
    connection.say(!isFinished && FEED_WORDS[live.connection]);
    // Drawing the same rows again would take the focus from a link among them.
    const content = JSON.stringify([standings, live.mine]);
    if (content === drawn) return;
    [list.hidden, nobody.hidden] = [standings.length === 0, standings.length > 0];
    fill(body, standings.map(racerRow));
    announceFinishers(shown, standings);
    [shown, drawn] = [standings, content];
  }

  return { element: card(title, list, nobody, connection.element), draw };
}

/** @param {Racer} racer */
function racerRow(racer) {
  const { name, place, progress, fair_play, game_key } = racer;
  const remark = setback(racer);
  const replay = { href: `#/replay/${game_key}`, "aria-label": `Replay of ${name}` };
  const line = tableRow(
    h("span", { class: `rank rank-${place}` }, place ?? "–"),
    h(
      "div",
      {},
      nameAndYou(racer),
      " ",
      fair_play && verdictBadge(fair_play),
      progressBar(progress),
    ),
    h(
      "div",
      {},
      score(racer),
      remark && h("small", {}, remark),
      game_key && h("small", {}, h("a", replay, "Replay")),
    ),
  );
  line.classList.toggle("mine", isMe(racer));
  return line;
}

/** Only the first three, so that a large race does not talk over the player's own moves.
 * @param {Racer[]} before @param {Racer[]} now */
function announceFinishers(before, now) {
  const placed = new Set(before.filter(({ place }) => place).map(({ name }) => name));
  const news = now.flatMap(({ name, place }) =>
    place && place <= 3 && !placed.has(name) && !isMe({ name })
      ? `${name} finished ${ordinal(place)}.`
      : [],
  );
  if (news.length > 0) announce(news.join(" "));
}

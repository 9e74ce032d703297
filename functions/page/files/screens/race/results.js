// A finished race.

import { api } from "../../account/session.js";
import { requireKind } from "../../games/catalog.js";
import { fill, h, linkButton, playerName, row } from "../../ui/dom.js";
import { raceHeading, rematchOffer } from "./parts.js";
import { standingsCard } from "./standings.js";
import { ordinal, setback } from "./words.js";

/** @param {import("./live-race.js").LiveRace} live @returns {import("./screen.js").View} */
export function resultsView(live) {
  const { game_key, quick, kind, preset } = live.race;
  const heading = raceHeading(live.race);
  const standings = standingsCard(live);
  const rematch = rematchOffer(live);
  const next = linkButton("", "Go to the rematch");
  const another = quick
    ? linkButton(`#/match/${kind}?preset=${preset}`, "New opponent")
    : linkButton("#/races", game_key ? "New race" : "Start your own");

  function draw() {
    const { race, mine } = live;
    heading.say(titleFor(race, mine), ...summary(race, mine));
    next.hidden = Boolean(game_key) || !race.rematch;
    next.href = `#/race/${race.rematch}`;
    rematch.draw();
    standings.draw();
  }

  const element = h(
    "div",
    { class: "race-page" },
    heading.element,
    row(game_key && rematch.button, next, another, game_key && rematch.news),
    standings.element,
    game_key && finalBoard(game_key),
  );
  return { element, draw };
}

/** @param {Race} race @param {Racer | undefined} mine */
function titleFor({ standings }, mine) {
  if (!mine?.place) return "This race is over";
  if (mine.place === 1 && mine.status === "won") return "You won the race!";
  return `You came ${ordinal(mine.place)} of ${standings.length}`;
}

/** @param {Race} race @param {Racer | undefined} mine @returns {Child[]} */
function summary({ standings, host }, mine) {
  const winner = standings.find(({ status, place }) => status === "won" && place === 1);
  const words = [
    !mine && host !== null && [playerName(host), " was its host. "],
    winner && winner !== mine && [playerName(winner.name), " won. "],
    !winner && standings.some(({ place }) => place) && "Places go by how far each player came. ",
    mine && !mine.place && `You ${setback(mine)?.toLowerCase()}, so you have no place. `,
    mine && "Races earn no points or best times.",
  ];
  return words.flat();
}

/** Fetched afresh, since only now does it show its secrets. @param {string} gameKey */
function finalBoard(gameKey) {
  const element = h("section", { class: "stage", "aria-label": "Your board", hidden: true });
  api.game(gameKey).then(
    ({ kind, state }) => {
      const board = requireKind(kind).board(state);
      fill(
        element,
        h("div", { class: "hud" }, h("h2", {}, "Your board"), row(...(board.tools ?? []))),
        board.element,
      );
      element.hidden = false;
      board.draw({ state, playable: false });
    },
    // The results stand without it.
    () => {},
  );
  return element;
}

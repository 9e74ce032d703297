// A quick match: `#/match` offers the presets, and `#/match/KIND?preset=PRESET` waits for an opponent.

import { requireUser } from "../../account/session.js";
import { findKind, KINDS, presetName } from "../../games/catalog.js";
import { asPlayer } from "../../play/start.js";
import { fill, h, heading, linkButton, notice, reloadScreen, row } from "../../ui/dom.js";
import { button, PRIMARY, sentence } from "../../ui/feedback.js";
import { gameCard } from "../home.js";
import { raceAddress } from "./parts.js";
import { awaitOpponent } from "./queue.js";
import { followRace, turnTo } from "./screen.js";

/** @param {Visit} visit */
export async function matchScreen({ id, query, signal }) {
  const kind = findKind(id);
  if (!kind) return presetsScreen();
  requireUser();
  const preset = query.get("preset") ?? Object.keys(kind.presets)[0];
  const settings = /** @type {Schemas["NewMatch"]} */ ({ kind: kind.name, preset });
  const element = h("div", {}, waitingNotice(kind, presetName(settings)));
  awaitOpponent(settings, signal)
    .then((live) => {
      if (!live)
        return tryAgain("Nobody came", "Nobody else asked for this match in five minutes.");
      // From here a reload resumes the race, and does not look for another.
      history.replaceState(null, "", raceAddress(live.race));
      return followRace(live);
    })
    .catch((error) => tryAgain("That didn’t work", sentence(error)))
    .then((next) => {
      if (signal.aborted) return;
      fill(element, next);
      turnTo(next);
    });
  return element;
}

function presetsScreen() {
  const cards = KINDS.map((kind) => {
    const presets = Object.keys(kind.presets).map((preset) => {
      const name = presetName({ kind: kind.name, preset });
      const queue = () => asPlayer(async () => `#/match/${kind.name}?preset=${preset}`);
      return button(name, queue, { "aria-label": `${name} ${kind.title} match` });
    });
    return gameCard(kind, row(...presets));
  });
  return h(
    "div",
    { class: "stack" },
    heading("Quick match", "Race the next player who picks the same. It starts by itself."),
    h("div", { class: "cards" }, cards),
  );
}

/** @param {Kind} kind @param {string} preset */
const waitingNotice = (kind, preset) =>
  h(
    "div",
    { class: "notice" },
    heading(
      "Looking for an opponent",
      "Keep this tab in view: the match starts as soon as one comes.",
    ),
    gameCard(
      kind,
      h("p", {}, preset),
      h("div", { class: "searching" }),
      row(linkButton("#/match", "Cancel")),
    ),
  );

/** @param {string} title @param {string} text */
const tryAgain = (title, text) =>
  notice(
    title,
    text,
    button("Try again", reloadScreen, PRIMARY),
    linkButton("#/races", "Race friends"),
  );

// What several stages of a race show or offer.

import { hasCode } from "puzzlebox-client";
import { api } from "../../account/session.js";
import { asPlayer } from "../../play/start.js";
import { inviteLink, statusLine } from "../../together/parts.js";
import { badge, h, reloadScreen } from "../../ui/dom.js";
import { button, PRIMARY } from "../../ui/feedback.js";
import { raceFacts, raceTitle } from "./words.js";

/** @typedef {import("./live-race.js").LiveRace} LiveRace */

/** @param {Race} race */
export const raceAddress = ({ race_key }) => `#/race/${race_key}`;

/** @param {Race} race */
export const raceLink = (race) => inviteLink(raceAddress(race), `Join my ${raceTitle(race)}.`);

/** @param {Race} race */
export const isFull = ({ standings, max_players }) => standings.length >= max_players;

/** A heading whose words follow the race. @param {Race} race */
export function raceHeading(race) {
  const [title, lead] = [h("h1", {}, raceTitle(race)), h("p", { role: "status" })];
  const facts = h("p", { class: "badges" }, [raceTitle(race), ...raceFacts(race)].map(badge));

  /** @param {string} words @param {Child[]} more */
  function say(words, ...more) {
    const next = h("p", {}, more);
    title.textContent = words;
    // A screen reader would hear the same words again at every change of the race.
    if (next.textContent !== lead.textContent) lead.replaceChildren(...next.childNodes);
  }

  return { element: h("header", { class: "heading" }, title, lead, facts), say };
}

/** @param {LiveRace} live @param {string} label */
export function joinButton(live, label) {
  const watcherKey = api.key;
  async function join() {
    try {
      live.accept(await api.joinRace(live.race.race_key));
    } catch (error) {
      if (!hasCode(error, "late_join", "race_finished", "race_full")) throw error;
      await live.refresh();
    }
  }
  async function joinAfresh() {
    // The socket was opened for nobody, so its pushes would not know the new player.
    await join();
    if (!live.signal.aborted) reloadScreen();
  }
  return button(label, () => asPlayer(watcherKey ? join : joinAfresh), PRIMARY);
}

/** The button, and the news that another racer has pressed theirs. @param {LiveRace} live */
export function rematchOffer(live) {
  const waiting = statusLine("warning");
  const ask = () => asPlayer(async () => raceAddress(await api.rematchRace(live.race.race_key)));
  return {
    button: button("Rematch", ask, PRIMARY),
    news: waiting.element,
    draw: () => waiting.say(live.race.rematch && "A rematch is waiting."),
  };
}

// A running race, for someone who has no game in it: too late for a live one, or yet to play an open one.

import { isMe } from "../../account/session.js";
import { clockGauge } from "../../play/clock.js";
import { card, h, linkButton, note, playerName, row, warning } from "../../ui/dom.js";
import { dateAndTime } from "../../ui/words.js";
import { isFull, joinButton, raceHeading, raceLink } from "./parts.js";
import { standingsCard } from "./standings.js";

/** @param {import("./live-race.js").LiveRace} live @param {AbortSignal} signal
 * @returns {import("./screen.js").View} */
export function watchingView(live, signal) {
  const isOpen = live.race.mode === "open";
  const heading = raceHeading(live.race);
  const standings = standingsCard(live);
  const clock = isOpen ? undefined : clockGauge(live, signal);
  const own = linkButton("#/races", "Start your own");
  const entry = card(
    "Your turn",
    warning("Joining starts your clock at once, and you get one try."),
    row(joinButton(live, "Join and start my clock")),
  );
  const invite = card(
    "Invite friends",
    note("Anyone with this link can play until the race closes."),
    raceLink(live.race),
  );

  function draw() {
    const { race } = live;
    const canJoin = isOpen && !isFull(race);
    heading.say(...watchingWords(race));
    entry.hidden = invite.hidden = !canJoin;
    actions.hidden = canJoin;
    if (clock) clock.element.hidden = race.status !== "running";
    clock?.draw();
    standings.draw();
  }

  const actions = row(clock?.element, own);
  const parts = [heading.element, actions, entry, standings.element, invite];
  return { element: h("div", { class: "race-page" }, parts), draw };
}

/** @param {Race} race @returns {[string, ...Child[]]} */
function watchingWords(race) {
  const { host, mode, closes_at } = race;
  const whose = host === null ? ["this race"] : [playerName(host), "’s race"];
  if (mode === "live")
    return ["This race has started", "It is too late to join ", ...whose, ", but you can watch."];
  if (isFull(race))
    return ["This race is full", "No place is left in ", ...whose, ", but you can watch."];
  const until = ` at any time until ${dateAndTime(closes_at ?? "")}. The fastest wins.`;
  const isHost = host !== null && isMe({ name: host });
  if (isHost) return ["Your race is open", "You and your friends can play it", until];
  return ["You’re invited", "Play ", ...whose, until];
}

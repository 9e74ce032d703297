// A live race before its start: an invitation to those outside it, and a lobby to those within.

import { api, isMe } from "../../account/session.js";
import { requireKind } from "../../games/catalog.js";
import { rulesPanel } from "../../play/panels.js";
import { asPlayer } from "../../play/start.js";
import { FEED_WORDS, roster, statusLine } from "../../together/parts.js";
import { card, fill, focusStart, h, linkButton, note, playerName, row } from "../../ui/dom.js";
import { announce, button, PRIMARY } from "../../ui/feedback.js";
import { counted } from "../../ui/words.js";
import { isFull, joinButton, raceHeading, raceLink } from "./parts.js";

/** @param {import("./live-race.js").LiveRace} live @returns {import("./screen.js").View} */
export function lobbyView(live) {
  const heading = raceHeading(live.race);
  const join = joinButton(live, "Join the race");
  const begin = async () =>
    canStart(live.race) && live.accept(await api.startRace(live.race.race_key));
  const start = button("Start the race", begin, PRIMARY);
  const go = () => asPlayer(() => api.leaveRace(live.race.race_key).then(() => "#/races"));
  const leave = button("Leave", go, { class: "button apart" });
  const own = linkButton("#/races", "Start your own");
  const [count, players, connection] = [h("h2"), h("div"), statusLine()];
  const invite = card(
    "Invite friends",
    note("Anyone with this link can join until the start, or watch."),
    raceLink(live.race),
  );
  let shownCount = live.race.standings.length;

  function draw() {
    const { race } = live;
    const { standings, joined, host } = race;
    const canJoin = !joined && !race.quick && !isFull(race);
    const hadFocus = document.activeElement === join;
    const mayStepIn = joined && live.anyoneStartsInMs <= 0;
    heading.say(...lobbyWords(race, mayStepIn));
    join.hidden = !canJoin;
    own.hidden = joined || canJoin;
    start.hidden = !isHost(race) && !mayStepIn;
    start.ariaDisabled = String(!canStart(race));
    leave.hidden = !joined;
    invite.hidden = !joined || race.quick;
    if (hadFocus && join.hidden) focusStart();
    fill(count, `Players: ${standings.length} of at most ${race.max_players}`);
    const names = standings.map(({ name }) => name);
    fill(players, roster(names, host));
    connection.say(FEED_WORDS[live.connection]);
    if (standings.length !== shownCount) announce(`${counted(standings.length, "player")}.`);
    shownCount = standings.length;
  }

  const element = h(
    "div",
    { class: "race-page" },
    heading.element,
    // Above the players, so that no button moves as they arrive.
    row(join, start, leave, own),
    invite,
    h("section", { class: "card" }, count, players, connection.element),
    rulesPanel(requireKind(live.race.kind)),
  );
  return { element, draw };
}

/** @param {Race} race */
const isHost = ({ joined, host }) => joined && host !== null && isMe({ name: host });

/** @param {Race} race */
const canStart = ({ standings }) => standings.length > 1;

/** @param {Race} race @param {boolean} mayStepIn @returns {[string, ...Child[]]} */
function lobbyWords(race, mayStepIn) {
  const host = race.host === null ? "The host" : playerName(race.host);
  if (race.quick) return ["A quick match", "It takes whoever is waiting, and no invitations."];
  if (isHost(race)) {
    const next = canStart(race) ? "Start when everyone is in." : "A race needs a second player.";
    return ["Lobby", `You’re the host. ${next}`];
  }
  if (mayStepIn) return ["Lobby", host, " hasn’t started the race, so now anyone in it can."];
  if (race.joined) return ["Lobby", "You’re in. ", host, " will start the race."];
  if (isFull(race)) return ["This race is full", host, " has no place left. Stay here to watch."];
  if (race.standings.length === 0) return ["This lobby is empty", "Join it, and you’re its host."];
  return [
    "You’re invited",
    host,
    " challenges you: the same puzzle for all, and the fastest wins.",
  ];
}

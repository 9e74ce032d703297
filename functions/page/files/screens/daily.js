// Today's dailies, the streaks, and earlier days.

import { isOver } from "puzzlebox-client";
import { api, currentUser, ownProfile } from "../account/session.js";
import { KINDS } from "../games/catalog.js";
import { addDays, askToday } from "../play/calendar.js";
import { exclusion } from "../play/fair-play.js";
import { enter, start } from "../play/start.js";
import {
  card,
  field,
  figures,
  fill,
  h,
  heading,
  linkButton,
  note,
  reloadScreen,
  row,
  select,
} from "../ui/dom.js";
import { button, PRIMARY } from "../ui/feedback.js";
import { clockTime, counted, exactTime, timeOfDay } from "../ui/words.js";
import { gameCard } from "./home.js";

const FIRST_DAILY = "2020-01-01";
const RECHECK_MS = 60_000;

/** @param {Visit} visit */
export async function dailyScreen({ signal }) {
  const [{ today, endsAt }, profile] = await Promise.all([
    askToday(),
    currentUser() && ownProfile(),
  ]);
  const [recent, unfinished] = profile
    ? await Promise.all([ownDailies(today), ownDailies(addDays(today, -1), "unfinished")])
    : [[], []];
  const cards = KINDS.map((kind) =>
    dailyCard(kind, {
      todays: recent.find((it) => it.kind === kind.name && it.date === today),
      // An attempt whose clock started on its own day stays ranked through the next.
      yesterdays: unfinished.find((it) => it.kind === kind.name && it.date !== today && it.ranked),
      streak: profile?.streaks.find((it) => it.kind === kind.name),
    }),
  );
  return h(
    "div",
    { class: "stack" },
    heading(
      "Today’s dailies",
      "The same puzzles for everyone, with one ranked try each. ",
      `The day turns at ${timeOfDay(endsAt)} your time. The next come in `,
      countdown(endsAt, signal),
      ".",
    ),
    h("div", { class: "cards" }, cards),
    earlierDays(today),
  );
}

/** Asking for a daily would start its clock, so they are looked up in the history, newest first.
 * @param {string} day Those started before it are left out. @param {"unfinished"} [status] */
async function ownDailies(day, status) {
  // A day can begin up to twelve hours before its date does in UTC.
  const earliest = `${addDays(day, -1)}T12`;
  /** @type {GameSummary[]} */
  const dailies = [];
  let cursor = null;
  do {
    const { games, next_cursor } = await api.history({ status, cursor });
    const recent = games.filter((game) => game.created_at >= earliest);
    dailies.push(...recent.filter((game) => game.daily));
    cursor = recent.length < games.length ? null : next_cursor;
  } while (cursor);
  return dailies;
}

/** @param {Kind} kind
 * @param {{todays?: GameSummary, yesterdays?: GameSummary, streak?: Profile["streaks"][0]}} standing */
function dailyCard(kind, { todays, yesterdays, streak }) {
  const { current = 0, longest = 0 } = streak ?? {};
  /** @param {string} label @param {() => unknown} action @param {object} [look] */
  const offer = (label, action, look) =>
    button(label, action, { ...look, "aria-label": `${label}: daily ${kind.title}` });
  const openTodays = () => start({ kind: kind.name, daily: true });
  const label = !todays ? "Play" : isOver(todays) ? "See result" : "Carry on";
  const offers = yesterdays
    ? [
        offer("Carry on", () => enter(() => api.game(yesterdays.game_key)), PRIMARY),
        offer(todays ? "Open today’s" : "Play today’s", openTodays),
      ]
    : [offer(label, openTodays, PRIMARY)];
  return gameCard(
    kind,
    yesterdays && h("p", {}, "Yesterday’s is in progress, and is ranked until today ends."),
    (todays || !yesterdays) && h("p", {}, yesterdays && "Today’s: ", progress(todays)),
    figures([
      // The server counts the streak as broken until that game is won.
      ["Streak", yesterdays && current === 0 ? "Pending" : counted(current, "day")],
      ["Longest", counted(longest, "day")],
    ]),
    row(...offers, linkButton(`#/rankings/daily-${kind.name}`, "Ranking")),
  );
}

/** @param {GameSummary | undefined} game */
function progress(game) {
  if (!game) return "Not played yet.";
  if (!isOver(game)) return "In progress.";
  if (game.status !== "won") return "Not solved today.";
  const leftOut = exclusion(game.fair_play);
  return `Solved in ${exactTime(game.elapsed_ms)}.${leftOut ? ` ${leftOut}.` : ""}`;
}

/** Shows the screen afresh when it ends. @param {number} end @param {AbortSignal} signal */
function countdown(end, signal) {
  const element = h("b", { role: "timer" }, clockTime(end - Date.now()));
  // A clock that is ahead of the server's would otherwise ask again every second.
  const reloadAt = Date.now() < end ? end : Date.now() + RECHECK_MS;
  const ticking = setInterval(() => {
    if (signal.aborted) clearInterval(ticking);
    else if (Date.now() < reloadAt) fill(element, clockTime(end - Date.now()));
    else if (!document.hidden) reloadScreen();
  }, 1000);
  return element;
}

/** @param {string} today */
function earlierDays(today) {
  const yesterday = addDays(today, -1);
  const kind = select(
    KINDS.map((it) => [it.name, it.title]),
    KINDS[0].name,
  );
  const date = h("input", {
    type: "date",
    required: true,
    min: FIRST_DAILY,
    max: yesterday,
    value: yesterday,
  });
  const play = () => date.reportValidity() && enter(() => gameOfDay(kind.value, date.value));
  return card(
    "Missed a day?",
    note("Earlier dailies can still be played, unranked."),
    row(field("Game", kind), field("Day", date), button("Play that day", play)),
  );
}

/** The player's unfinished game of that day, or else a new copy, which would unrank such a game.
 * @param {string} kind @param {string} date */
async function gameOfDay(kind, date) {
  const unfinished = await ownDailies(date, "unfinished");
  const games = unfinished.filter((game) => game.kind === kind && game.date === date);
  const game = games.find((it) => it.moves_made > 0) ?? games[0];
  if (game) return api.game(game.game_key);
  return api.newGame(/** @type {Schemas["NewGame"]} */ ({ kind, daily: true, date }));
}

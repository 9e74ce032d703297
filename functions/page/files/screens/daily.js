// Today's dailies, the streaks, and earlier days.

import { isOver } from "puzzlebox-client";
import { api, currentUser, ownProfile } from "../account/session.js";
import { findKind, KINDS } from "../games/catalog.js";
import { addDays, askToday } from "../play/calendar.js";
import { exclusion } from "../play/fair-play.js";
import { start } from "../play/start.js";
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
import { clockTime, counted, exactTime } from "../ui/words.js";
import { gameCard } from "./home.js";

const FIRST_DAILY = "2020-01-01";
const RECHECK_MS = 60_000;

/** @param {Visit} visit */
export async function dailyScreen({ signal }) {
  const [{ today, endsAt }, profile] = await Promise.all([
    askToday(),
    currentUser() && ownProfile(),
  ]);
  const games = profile ? await recentDailies(today) : [];
  const cards = KINDS.map((kind) => {
    const game = games.find((it) => it.kind === kind.name && it.date === today);
    const { current = 0, longest = 0 } = profile?.streaks.find((it) => it.kind === kind.name) ?? {};
    const label = !game ? "Play" : isOver(game) ? "See result" : "Carry on";
    const name = { "aria-label": `${label}: daily ${kind.title}` };
    const play = button(label, () => start({ kind: kind.name, daily: true }), {
      ...PRIMARY,
      ...name,
    });
    const leftOut = exclusion(game?.fair_play);
    return gameCard(
      kind,
      h("p", {}, progress(game), leftOut && ` ${leftOut}.`),
      figures([
        ["Streak", counted(current, "day")],
        ["Longest", counted(longest, "day")],
      ]),
      row(play, linkButton(`#/rankings/daily-${kind.name}`, "Ranking")),
    );
  });
  return h(
    "div",
    { class: "stack" },
    heading(
      "Today’s dailies",
      "The same puzzles for everyone, with one ranked try each. The next come in ",
      countdown(endsAt, signal),
      ".",
    ),
    h("div", { class: "cards" }, cards),
    earlierDays(today),
  );
}

/** Asking for a daily would start its clock, so they are looked up in the history. These are
 * all of today's, and any earlier ones on the same pages. @param {string} today */
async function recentDailies(today) {
  /** @type {GameSummary[]} */
  const dailies = [];
  // A day can begin up to twelve hours before its date does in UTC.
  const earliest = `${addDays(today, -1)}T12`;
  let cursor = null;
  do {
    const { games, next_cursor } = await api.history({ cursor });
    dailies.push(...games.filter((game) => game.daily && findKind(game.kind)));
    const isPast = games.some((game) => game.created_at < earliest);
    const hasAll = dailies.filter((game) => game.date === today).length === KINDS.length;
    cursor = isPast || hasAll ? null : next_cursor;
  } while (cursor);
  return dailies;
}

/** @param {GameSummary | undefined} game */
function progress(game) {
  if (!game) return "Not played yet.";
  if (!isOver(game)) return "In progress.";
  return game.status === "won" ? `Solved in ${exactTime(game.elapsed_ms)}.` : "Not solved today.";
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
  const play = () =>
    date.reportValidity() && start({ kind: kind.value, daily: true, date: date.value });
  return card(
    "Missed a day?",
    note("Earlier dailies can still be played, unranked."),
    row(field("Game", kind), field("Day", date), button("Play that day", play)),
  );
}

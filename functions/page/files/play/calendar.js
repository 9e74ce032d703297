// The site's days and weeks. The operator chooses the hour at which they turn, so the browser's
// clock cannot tell which day it is.

import { api } from "../account/session.js";
import { KINDS } from "../games/catalog.js";
import { twoDigits } from "../ui/words.js";

const DAY_MS = 86_400_000;

/** Today, as the API writes a day, and when it ends. A daily's ranking tells both. */
export async function askToday() {
  const daily = /** @type {RankingName} */ (`daily-${KINDS[0].name}`);
  const { period, next_daily_at = "" } = await api.ranking(daily, { limit: 1 });
  return { today: period, endsAt: Date.parse(next_daily_at) };
}

/** @param {string} day @param {number} count Negative for an earlier day. */
export const addDays = (day, count) =>
  new Date(Date.parse(day) + count * DAY_MS).toISOString().slice(0, 10);

/** An ISO week belongs to the year of its Thursday. @param {string} day */
export function isoWeek(day) {
  const daysSinceMonday = (new Date(day).getUTCDay() + 6) % 7;
  const thursday = Date.parse(day) + (3 - daysSinceMonday) * DAY_MS;
  const year = new Date(thursday).getUTCFullYear();
  return `${year}-W${twoDigits(Math.floor((thursday - Date.UTC(year, 0, 1)) / (7 * DAY_MS)) + 1)}`;
}

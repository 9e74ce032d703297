// What a finished daily adds to its result.

import { titleOf } from "../games/catalog.js";
import { note } from "../ui/dom.js";
import { timeOfDay } from "../ui/words.js";

/** The API's text calls the game by its `kind`, and players know it by its title.
 * @param {GameSummary} game */
export const shareText = ({ share, kind }) => share?.replace(kind, titleOf(kind));

/** @param {GameSummary} game */
export const nextDailyNote = ({ next_daily_at }) =>
  next_daily_at && note(`The next daily comes at ${timeOfDay(next_daily_at)} your time.`);

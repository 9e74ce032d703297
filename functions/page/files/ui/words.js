// How words, figures and times are written.

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count @param {string} one @param {string} many */
export const counted = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/** As a clock shows it: 1:05, or 2:01:05. @param {number} ms */
export function clockTime(ms) {
  const seconds = Math.floor(Math.max(ms, 0) / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const start = hours ? `${hours}:${twoDigits(minutes)}` : minutes;
  return `${start}:${twoDigits(seconds % 60)}`;
}

/** As a result: 1:05.27. @param {number} ms */
export const exactTime = (ms) => `${clockTime(ms)}.${twoDigits(Math.floor(ms / 10) % 100)}`;

/** Only a certainty is 0 or 100. @param {number} chance */
export const percent = (chance) =>
  chance === 0 || chance === 1 ? chance * 100 : Math.min(99, Math.max(1, Math.round(chance * 100)));

/** In the player's time zone: March 4, 2026. @param {string} time */
export const longDate = (time) => new Date(time).toLocaleDateString("en", { dateStyle: "long" });

/** Likewise: March 4, 2026 at 9:05 PM. @param {string | number} time */
export const dateAndTime = (time) =>
  new Date(time).toLocaleString("en", { dateStyle: "long", timeStyle: "short" });

/** Likewise: 9:05 PM. @param {string | number} time */
export const timeOfDay = (time) => new Date(time).toLocaleTimeString("en", { timeStyle: "short" });

/** Likewise: Mar 4. @param {string} time */
export const shortDate = (time) =>
  new Date(time).toLocaleDateString("en", { month: "short", day: "numeric" });

/** @param {number} number */
export const twoDigits = (number) => String(number).padStart(2, "0");

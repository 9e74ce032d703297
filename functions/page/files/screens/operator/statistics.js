// The last 30 days, as charts and as a table: `#/operator/statistics`.

import { card, figures, h, table, tableRow } from "../../ui/dom.js";
import { admin } from "./admin.js";

const DAYS = 30;

/** Each has a chart and a scale of its own, because games can outnumber sign-ups a hundredfold. */
const MEASURES = /** @type {const} */ ([
  ["sign_ups", "Sign-ups"],
  ["players", "Players"],
  ["games", "Games"],
  ["wins", "Wins"],
]);

/** @param {number} count */
const written = (count) => count.toLocaleString("en", { maximumFractionDigits: 1 });

/** The site's day, whatever the browser's time zone: Mar 4. @param {string} day */
const shortDay = (day) =>
  new Date(day).toLocaleDateString("en", { month: "short", day: "numeric", timeZone: "UTC" });

export async function statisticsSection() {
  const { days } = await admin.statistics(DAYS);
  const charts = MEASURES.map(([measure, title]) =>
    chartCard(
      title,
      days.map((day) => ({ day: shortDay(day.date), count: day[measure] })),
    ),
  );
  const rows = days
    .toReversed()
    .map((day) =>
      tableRow(shortDay(day.date), ...MEASURES.map(([measure]) => written(day[measure]))),
    );
  const headings = ["Day", ...MEASURES.map(([, title]) => title)];
  return [
    h("div", { class: "charts" }, charts),
    h(
      "details",
      { class: "card days" },
      h("summary", {}, `The last ${DAYS} days as a table`),
      table(headings, h("tbody", {}, rows)),
    ),
  ];
}

/** @param {string} title @param {{day: string, count: number}[]} points Oldest first. */
function chartCard(title, points) {
  const [first, today] = [points[0], points[points.length - 1]];
  const peak = points.reduce((best, it) => (it.count >= best.count ? it : best));
  const mean = points.reduce((sum, it) => sum + it.count, 0) / points.length;
  const bars = points.map(({ day, count }) =>
    h("i", { title: `${day}: ${written(count)}`, "--share": count / (peak.count || 1) }),
  );
  const shape = peak.count ? `at most ${written(peak.count)}, on ${peak.day}` : "none";
  const description = `${title} a day from ${first.day} to ${today.day}: ${shape}.`;
  return card(
    title,
    figures([
      ["Today", written(today.count)],
      ["Daily average", written(mean)],
    ]),
    h(
      "div",
      { class: "chart", role: "img", "aria-label": description },
      h("div", { class: "scale" }, h("span", {}, written(peak.count || 1)), h("span", {}, 0)),
      h("div", { class: "bars" }, bars),
      h("div", { class: "dates" }, h("span", {}, first.day), h("span", {}, today.day)),
    ),
  );
}

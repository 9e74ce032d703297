// The review queue: one win under review, and those that wait.

import { presetName } from "../../games/catalog.js";
import { verdictBadge } from "../../play/fair-play.js";
import { card, fill, h, playerName, tableRow } from "../../ui/dom.js";
import { button } from "../../ui/feedback.js";
import { pagedTable } from "../../ui/paged-table.js";
import { counted, dateAndTime, exactTime } from "../../ui/words.js";
import { gameName } from "../players/statistics.js";
import { admin } from "./admin.js";
import { gameFinder, gameView } from "./game.js";
import { rulingCard } from "./ruling.js";

/** @param {QueuedWin} win */
const variant = (win) => (win.daily ? "Daily" : presetName(win));

/** @param {QueuedWin} win */
function cause({ top_ten }) {
  if (!top_ten) return "It is here because it is suspect.";
  const { ranking, period } = top_ten;
  return `It entered the fair top ten of ${ranking}, ${period === "all" ? "of all time" : `for ${period}`}.`;
}

/** @param {Visit} visit */
export async function queueSection({ signal }) {
  const desk = h("div", { hidden: true });
  const list = pagedTable(["Game", "Player", "Open"]);
  const waiting = card("Waiting for review", list.element);
  waiting.classList.add("listing");
  waiting.tabIndex = -1;
  /** In the list's order. @type {Map<QueuedWin, HTMLElement>} */
  const rows = new Map();
  /** A win can be queued for more than one cause, but one verdict settles it. @type {Set<string>} */
  const listed = new Set();
  /** @type {QueuedWin | undefined} */
  let current;
  let watching = new AbortController();

  /** @param {QueuedWin} win */
  function queueRow(win) {
    const label = { "aria-label": `Review ${win.name}’s win in ${exactTime(win.elapsed_ms)}` };
    const line = tableRow(
      gameName(win.kind, `${variant(win)} · ${exactTime(win.elapsed_ms)}`),
      h(
        "div",
        {},
        h("p", {}, playerName(win.name)),
        win.top_ten ? h("span", { class: "badge" }, "Top ten") : verdictBadge(win.fair_play),
      ),
      button("Review", () => goTo(win), label),
    );
    rows.set(win, line);
    return line;
  }

  /** @param {string | null} cursor */
  async function page(cursor) {
    const { games, next_cursor } = await admin.queue(cursor);
    const fresh = games.filter(({ game_key }) => !listed.has(game_key) && listed.add(game_key));
    return { rows: fresh.map(queueRow), next_cursor };
  }

  const load = () => list.show(page, "Nothing waits for review.");

  /** @param {QueuedWin | undefined} win */
  async function open(win) {
    current = win;
    watching.abort();
    watching = new AbortController();
    for (const [it, line] of rows) line.setAttribute("aria-current", String(it === win));
    // Until the next is drawn, a second click must not rule on the last one again.
    desk.inert = true;
    const view = win && (await viewOf(win, AbortSignal.any([signal, watching.signal])));
    if (current !== win) return;
    fill(desk, view);
    desk.hidden = !view;
    desk.inert = false;
  }

  /** @param {QueuedWin} win @param {AbortSignal} stop */
  function viewOf(win, stop) {
    const { game_key, kind, name, points, won_at } = win;
    const facts = [
      `${variant(win)}, ${counted(points, "point")}, won ${dateAndTime(won_at)}. ${cause(win)}`,
    ];
    const verdict = rulingCard(game_key, win.fair_play, (ruling) => moveOn(win, ruling));
    return gameView({ kind, names: [name], facts, verdict }, admin.replay(game_key), stop);
  }

  /** @param {QueuedWin | undefined} win */
  async function goTo(win) {
    await open(win);
    if (signal.aborted) return;
    scrollTo(0, 0);
    (desk.querySelector("h2") ?? waiting).focus({ preventScroll: true });
  }

  /** Any verdict but `suspect` takes a win out of the queue.
   * @param {QueuedWin} win @param {FairPlay} ruling */
  async function moveOn(win, ruling) {
    win.fair_play = ruling;
    if (ruling.verdict === "suspect") return;
    const wins = [...rows.keys()];
    const next = wins[wins.indexOf(win) + 1];
    rows.get(win)?.remove();
    rows.delete(win);
    if (rows.size === 0) await load();
    if (current === win) await goTo(next ?? [...rows.keys()][0]);
  }

  await load();
  await open([...rows.keys()][0]);
  return [desk, waiting, gameFinder()];
}

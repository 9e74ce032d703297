// @ts-check
// How long a click waits for the server's confirmation, in a real browser on a slow link.
//
//   PUZZLEBOX=… CHROMIUM=… node bench/move-delay.js [--round-trip-ms 200] [--clicks-a-second 6]

import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { parseArgs } from "node:util";
import { Client } from "../client/src/index.js";
import { launchBrowser } from "../tests/harness/browser.js";
import { otherOrigin, slowLink } from "../tests/harness/links.js";
import { startServer } from "../tests/harness/server.js";
import { STRIPE_REVEALS, STRIPES } from "../tests/puzzles.js";

const TARGET_ROUND_TRIPS = 1.25;
const CLICKS = STRIPE_REVEALS.slice(0, 64);
const GAMES = 3;

/**
 * @typedef {object} Setup
 * @property {"page" | "same origin" | "other origin"} from The last two are a bare front end.
 * @property {number} [maxInFlight] Set for a baseline.
 * @property {RequestCache} [cache]
 */

/** @type {Record<string, Setup>} */
const SETUPS = {
  "The web page": { from: "page" },
  "The client, same origin": { from: "same origin" },
  "The client, another origin": { from: "other origin" },
  "One at a time, same origin": { from: "same origin", maxInFlight: 1 },
  "One at a time, another origin": { from: "other origin", maxInFlight: 1 },
  "The same with cache: no-store": { from: "other origin", maxInFlight: 1, cache: "no-store" },
};

const { values } = parseArgs({
  options: {
    "round-trip-ms": { type: "string", default: "200" },
    "clicks-a-second": { type: "string", default: "6" },
  },
});
const [roundTripMs, pace] = [Number(values["round-trip-ms"]), Number(values["clicks-a-second"])];
assert.ok(roundTripMs > 0 && pace > 0, "both flags take a number above 0");

const [server, base] = await startServer();
const browser = await launchBrowser();
const api = new Client(base);
api.key = (await api.signUp("Ada")).user_key;

/** Runs in the page. A click counts as confirmed once the first answer that holds it has been drawn.
 * @param {RequestCache | undefined} cache */
function timeClicks(cache) {
  /** @type {{clicks: number[], delays: number[]}} */
  const { clicks, delays } = Object.assign(window, { clicks: [], delays: [] });
  addEventListener("pointerup", (event) => clicks.push(event.timeStamp), true);
  const send = fetch;
  window.fetch = async (url, init) => {
    const response = await send(url, { cache, ...init });
    const game = await response.json();
    setTimeout(() => {
      const confirmed = clicks.slice(delays.length, game.moves_made ?? 0);
      delays.push(...confirmed.map((at) => performance.now() - at));
    });
    return Object.assign(response, { json: async () => game });
  };
}

/** Runs in the page: any click makes the next move.
 * @param {{address: string, key?: string, game: object, moves: object[], maxInFlight?: number}} given */
async function bareFrontEnd({ address, key, game, moves, maxInFlight }) {
  const { Client } = await import(`${address}assets/api.js`);
  const queue = new Client(address, { key }).moveQueue(game);
  queue.maxInFlight = maxInFlight ?? queue.maxInFlight;
  addEventListener("pointerup", () => queue.push(moves.shift()));
}

/** Opens `game`, and gives the point on the screen for each click.
 * @param {import("playwright-core").Page} page @param {Setup} setup @param {string} address
 * @param {{game_key: string}} game */
async function open(page, { from, maxInFlight }, address, game) {
  if (from !== "page") {
    await page.goto(from === "same origin" ? `${address}#/nowhere` : await otherOrigin());
    await page.evaluate(bareFrontEnd, { address, key: api.key, game, moves: CLICKS, maxInFlight });
    return CLICKS.map(() => ({ x: 0, y: 400 }));
  }
  const user = JSON.stringify({ name: "Ada", key: api.key });
  await page.addInitScript((user) => localStorage.setItem("puzzlebox.user", user), user);
  await page.goto(`${address}#/game/${game.game_key}`);
  const cells = CLICKS.map(({ row, col }) => `[aria-label^="Row ${row + 1}, column ${col + 1}:"]`);
  return Promise.all(cells.map((cell) => page.locator(cell).boundingBox()));
}

/** @param {Setup} setup */
async function playOnce(setup) {
  const { address, requests } = await slowLink(base, roundTripMs);
  const game = await api.newGame({ kind: "minesweeper", layout: STRIPES.layout });
  const context = await browser.newContext({ viewport: { width: 1280, height: 1200 } });
  /** @type {import("playwright-core").Page} */
  const page = await context.newPage();
  await page.addInitScript(timeClicks, setup.cache);
  const points = await open(page, setup, address, game);
  const began = performance.now();
  for (const [at, point] of points.entries()) {
    assert.ok(point, "a cell is not on the screen");
    await delay(Math.max(0, began + (at * 1000) / pace - performance.now()));
    await page.mouse.click(point.x + 5, point.y + 5);
  }
  await page.waitForFunction(
    (count) => Reflect.get(window, "delays").length === count,
    CLICKS.length,
  );
  /** @type {number[]} */
  const delays = await page.evaluate(() => Reflect.get(window, "delays"));
  await context.close();

  await api.play(await api.game(game.game_key), [{ action: "reveal", row: 0, col: 0 }]);
  const made = (await api.replay(game)).moves.slice(0, -1).map(({ move }) => move);
  assert.deepEqual(made, CLICKS, "each click must count once, in order");
  return { delays, requests: requests.filter((request) => request.endsWith("/moves")) };
}

/** @param {Setup} setup */
async function measure(setup) {
  const games = [];
  while (games.length < GAMES) games.push(await playOnce(setup));
  const delays = games.flatMap((game) => game.delays).sort((a, b) => a - b);
  const requests = games.flatMap((game) => game.requests);
  const preflights = requests.filter((request) => request.startsWith("OPTIONS")).length;
  const [median, p95] = [0.5, 0.95].map((share) => delays[Math.floor(share * delays.length)]);
  return {
    "median ms": Math.round(median),
    "p95 ms": Math.round(p95),
    "round trips": Number((median / roundTripMs).toFixed(2)),
    "requests a move": Number(((requests.length - preflights) / delays.length).toFixed(2)),
    "preflights a game": Math.round(preflights / GAMES),
  };
}

/** @type {Record<string, Awaited<ReturnType<typeof measure>>>} */
const results = {};
for (const [name, setup] of Object.entries(SETUPS)) results[name] = await measure(setup);
await browser.close();
server.kill();

console.log(`${GAMES} games of ${CLICKS.length} clicks, ${pace} a second, ${roundTripMs} ms away`);
console.table(results);
const isMet = Object.entries(SETUPS).every(
  ([name, setup]) => setup.maxInFlight || results[name]["round trips"] <= TARGET_ROUND_TRIPS,
);
console.log(`A median of at most ${TARGET_ROUND_TRIPS} round trips: ${isMet ? "met" : "MISSED"}`);
process.exitCode = isMet ? 0 : 1;

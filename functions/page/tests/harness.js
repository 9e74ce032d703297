// A real server and a real Chromium for one test file, and players to drive them with.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
/** Two far-apart ways to see the page: a name, a device and a colour scheme. */
export const LOOKS = [
  ["desktop", DESKTOP, "light"],
  ["phone", { ...PHONE, viewport: { width: 360, height: 640 } }, "dark"],
];
export const OPERATOR_KEY = crypto.randomUUID();
/** Only a failing test waits this long. */
const PATIENCE_MS = 30_000;
const TEST_MS = 6 * PATIENCE_MS;
const DAY_MS = 86_400_000;

/** Gives the process and its address. */
export async function startServer(...flags) {
  const options = { stdio: ["ignore", "pipe", "inherit"] };
  const server = spawn(process.env.PUZZLEBOX, ["--memory", "--port", "0", ...flags], options);
  process.on("exit", () => server.kill());
  const [banner] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  const address = String(banner).match(/http:\/\/\S+/);
  assert.ok(address, `the server did not start: ${banner}`);
  return [server, `${address[0]}/`];
}

const [[server, address], browser] = await Promise.all([
  startServer("--operator-key", OPERATOR_KEY),
  chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] }),
]);
export const base = address;

test.after(async () => {
  await browser.close();
  server.kill();
});

/** `path` may be a whole address, on another server. */
export async function call(key, method, path, body) {
  const headers = key ? { Authorization: `Bearer ${key}` } : {};
  const response = await fetch(new URL(path, base), {
    method,
    headers,
    body: JSON.stringify(body),
  });
  return { http: response.status, ...(response.status !== 204 && (await response.json())) };
}

/** 200 for a key that works, and 401 for one that has ended. */
export const statusOf = async (key) => (await call(key, "GET", "v1/me")).http;

/** The server applies the request, and the browser never hears of it. */
export async function loseReply(route) {
  await route.fetch();
  await route.abort();
}

/** Lets `change` edit the server's answers on their way to the page. */
export function editAnswers({ page }, path, change) {
  return page.route(path, async (route) => {
    const json = await (await route.fetch()).json();
    await route.fulfill({ json: change(json) });
  });
}

/** Keeps the page's next request to `path` on its way. `reached` resolves when it has been made, and
 * `land()` then gives it to the server, as a slow link would even after the page has given up. */
export async function holdRequest({ page }, method, path) {
  let hold;
  const reached = new Promise((resolve) => {
    hold = resolve;
  });
  await page.route(path, (route) => {
    if (!hold || route.request().method() !== method) return route.fallback();
    hold(route.request());
    hold = undefined;
  });
  async function land() {
    const request = await reached;
    const init = { method, headers: request.headers(), body: request.postData() };
    assert.ok((await fetch(request.url(), init)).ok);
  }
  return { reached, land };
}

/** Someone who uses the API without a browser. */
export class User {
  static #count = 0;

  async signUp(name = `Player ${++User.#count}`) {
    this.name = name;
    this.key = (await call(null, "POST", "v1/users", { name })).user_key;
    assert.ok(this.key);
    return this;
  }

  async api(method, path, body) {
    const answer = await call(this.key, method, path, body);
    assert.ok(answer.http < 300, `${method} ${path}: ${answer.message}`);
    return answer;
  }

  newGame(settings) {
    return this.api("POST", "v1/games", settings);
  }

  move(game, ...moves) {
    return this.api("POST", `v1/games/${game.game_key}/moves`, { moves });
  }

  /** The moves of a finished game. */
  async movesOf(game) {
    const { moves } = await this.api("GET", `v1/games/${game.game_key}/replay`);
    return moves.map(({ move }) => move);
  }

  /** Starts games until the export has a second page, and says how many. */
  async fillExportPage(settings) {
    let games = 0;
    do {
      for (const _ of Array(13)) await this.newGame(settings);
      games += 13;
    } while (!(await this.api("GET", "v1/me/export")).next_cursor);
    return games;
  }

  /** A ranked win, by always guessing a code that fits every score so far. */
  async winMastermind() {
    let game = await this.newGame({ kind: "mastermind", preset: "easy" });
    while (game.status !== "won") game = await this.move(game, { guess: fittingCode(game.state) });
    return game;
  }

  /** A ranked win of today's Mastermind. */
  async winDaily() {
    const settings = { kind: "mastermind", daily: true };
    return this.move(await this.newGame(settings), { guess: await dailySecret() });
  }
}

/** Today's Mastermind is the same for everyone, so a scout's hints find its secret. */
export async function dailySecret() {
  const scout = await new User().signUp();
  let game = await scout.newGame({ kind: "mastermind", daily: true });
  while (game.status !== "won") {
    const { move } = await scout.api("POST", `v1/games/${game.game_key}/hint`);
    game = await scout.move(game, move);
  }
  return game.state.secret;
}

/** Every kind of game that the server has: a profile holds a streak for each. */
export async function servedKinds() {
  const { streaks } = await (await new User().signUp()).api("GET", "v1/me");
  return streaks.map(({ kind }) => kind);
}

/** The first code that agrees with every scored guess. It tries them all, so keep to `easy`. */
export function fittingCode({ pegs, colors, guesses }) {
  const count = (code, color) => code.split(color).length - 1;
  const fits = (secret, { code, exact, near }) =>
    exact === [...secret].filter((color, at) => code[at] === color).length &&
    exact + near ===
      [...colors].reduce((sum, it) => sum + Math.min(count(secret, it), count(code, it)), 0);
  let codes = [""];
  while (codes[0].length < pegs)
    codes = codes.flatMap((code) => [...colors].map((it) => code + it));
  return codes.find((secret) => guesses.every((guess) => fits(secret, guess)));
}

/** Runs in the page. A toast goes after a few seconds, and a slow test must not miss it. */
function recordToasts() {
  new MutationObserver((changes) => {
    const added = changes.flatMap(({ target, addedNodes }) =>
      target.id === "toasts" ? [...addedNodes] : [],
    );
    for (const toast of added) document.body.dataset.toasts += toast.textContent;
  }).observe(document, { childList: true, subtree: true });
}

/** Someone with a browser of their own. */
class Player extends User {
  /** Script errors, policy violations and failed requests; any fails the test. */
  problems = [];
  /** Set by a test that makes requests fail on purpose. */
  expectsFailedRequests = false;

  async launch(device, hasCache) {
    const permissions = ["clipboard-read", "clipboard-write"];
    this.context = await browser.newContext({ permissions, reducedMotion: "reduce", ...device });
    this.context.setDefaultTimeout(PATIENCE_MS);
    // Chromium can miss, or hang, a request made just as interception is turned on or off. A route
    // that matches nothing keeps it on, whatever routes a test adds. It also turns the cache off.
    if (!hasCache) await this.context.route(/^$/, (route) => route.continue());
    await this.context.addInitScript(recordToasts);
    this.page = await this.context.newPage();
    this.page.on("pageerror", (error) => this.problems.push(error.stack));
    this.page.on("console", (message) => {
      const isExcused = this.expectsFailedRequests && message.text().startsWith("Failed to load");
      if (message.type() === "error" && !isExcused) this.problems.push(message.text());
    });
  }

  async close() {
    // A route that is still answering would fail once its browser is gone.
    await this.page?.unrouteAll({ behavior: "ignoreErrors" });
    await this.context?.close();
  }

  visit(hash = "") {
    return this.page.goto(base + hash);
  }

  /** Starts a game through the API, which can choose its layout, and opens it. */
  async play(settings) {
    const game = await this.newGame(settings);
    await this.page.evaluate(() => document.querySelector(".stage")?.remove());
    await this.visit(`#/game/${game.game_key}`);
    await this.page.locator("main:not([inert]) .stage").waitFor();
    return game;
  }

  /** The game on the screen, as the server has it. */
  async game() {
    await this.page.waitForURL(/#\/game\//);
    return this.api("GET", `v1/games/${this.page.url().split("/").at(-1)}`);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  link(name) {
    return this.page.getByRole("link", { name, exact: true });
  }

  /** Rows and columns count from 0, as in the API. */
  cell(row, col, content = "") {
    return this.page.locator(`[aria-label^="Row ${row + 1}, column ${col + 1}: ${content}"]`);
  }

  sees(text) {
    return this.page.locator("main, dialog, .messages").getByText(text).first().waitFor();
  }

  /** Waits until a toast has said `text`, at any time since the page was loaded. */
  wasTold(text) {
    return this.page.locator(`body[data-toasts*="${text}"]`).waitFor();
  }

  /** Stops the page's timers, so that a retry waits for `page.clock.fastForward`. */
  async stopClock() {
    await this.page.clock.install({ time: Date.now() - TEST_MS });
    await this.page.clock.pauseAt(Date.now());
  }

  dialogCloses() {
    return this.page.locator("dialog").waitFor({ state: "detached" });
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async copyWith(button) {
    await this.button(button).click();
    await this.button(button).and(this.page.locator(":not([aria-busy])")).waitFor();
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Fails unless what is on the screen passes axe's rules and fits its width. */
  async audit() {
    if (!(await this.page.evaluate(() => "axe" in window))) await this.page.evaluate(axe.source);
    const { violations, width } = await this.page.evaluate(async () => ({
      violations: (await window.axe.run({ preload: false, resultTypes: ["violations"] }))
        .violations,
      width: document.documentElement.scrollWidth,
    }));
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    assert.deepEqual(found, [], this.page.url());
    assert.ok(width <= this.page.viewportSize().width, `${this.page.url()} is ${width} px wide`);
  }

  async downloadExport() {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.button("Export").click(),
    ]);
    return JSON.parse(await readFile(await download.path(), "utf8"));
  }

  /** What the page remembers of its player, or null. */
  async stored() {
    return JSON.parse(await this.page.evaluate(() => localStorage.getItem("puzzlebox.user")));
  }

  /** Takes up the key that the page holds. */
  async readKey() {
    this.key = (await this.stored()).key;
  }
}

/** Dailies and streaks turn at midnight UTC, so a test that might span it starts after it. */
async function clearMidnight() {
  while (DAY_MS - (Date.now() % DAY_MS) < TEST_MS / 2) await setTimeout(1000);
}

/** A test whose body gets `newPlayer({name, device, signedIn, hasCache})`. */
export function browserTest(title, body) {
  test(title, { timeout: 1.5 * TEST_MS }, async () => {
    await clearMidnight();
    const players = [];
    async function newPlayer({ name, device = DESKTOP, signedIn = true, hasCache = false } = {}) {
      const player = new Player();
      players.push(player);
      let storageState;
      if (signedIn) {
        await player.signUp(name);
        const value = JSON.stringify({ name: player.name, key: player.key });
        const localStorage = [{ name: "puzzlebox.user", value }];
        storageState = { cookies: [], origins: [{ origin: new URL(base).origin, localStorage }] };
      }
      await player.launch({ storageState, ...device }, hasCache);
      return player;
    }
    try {
      await body(newPlayer);
    } finally {
      await Promise.all(players.map((player) => player.close()));
      assert.deepEqual(
        players.flatMap((player) => player.problems),
        [],
      );
    }
  });
}

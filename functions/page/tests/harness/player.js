// Playing in a browser.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import axe from "axe-core";
import { base } from "./site.js";
import { User } from "./user.js";

/** Only a failing test waits this long. */
const PATIENCE_MS = 30_000;
export const TEST_MS = 6 * PATIENCE_MS;
/** Firefox reports it as a script error when a reload ends a socket that is still opening. */
const SOCKET_CUT_SHORT = /^(Firefox can’t establish a|The) connection to (the server at )?ws:/;

/** Runs in the page. A toast goes after a few seconds, and a slow test must not miss it. */
function recordToasts() {
  new MutationObserver((changes) => {
    const added = changes.flatMap(({ target, addedNodes }) =>
      target.id === "toasts" ? [...addedNodes] : [],
    );
    for (const toast of added) document.body.dataset.toasts += toast.textContent;
  }).observe(document, { childList: true, subtree: true });
}

/**
 * A locator's click stands for a player who has seen the control. It comes sooner than any person's,
 * and by chance on the last click's spot, so the page's rule against slips is first told of a scroll.
 * Tests of that rule use `page.mouse`, `dblclick` and taps, which stay as they are.
 */
function makeClicksDeliberate(page) {
  const locators = Object.getPrototypeOf(page.locator("body"));
  if (locators.hastyClick) return;
  locators.hastyClick = locators.click;
  locators.click = async function (options) {
    await this.waitFor();
    await this.page().evaluate(() => dispatchEvent(new Event("wheel")));
    return this.hastyClick(options);
  };
}

/** Someone with a browser of their own. */
export class Player extends User {
  /** Script errors, policy violations and, in Chromium, failed requests; any fails the test. */
  problems = [];
  /** Set by a test that makes requests fail on purpose. */
  expectsFailedRequests = false;

  async launch(browser, device, hasCache) {
    const permissions = ["clipboard-read", "clipboard-write"];
    this.context = await browser.newContext({ permissions, reducedMotion: "reduce", ...device });
    this.context.setDefaultTimeout(PATIENCE_MS);
    // Chromium can miss, or hang, a request made just as interception is turned on or off. A route
    // that matches nothing keeps it on, whatever routes a test adds. It also turns the cache off.
    if (!hasCache) await this.context.route(/^$/, (route) => route.continue());
    await this.context.addInitScript(recordToasts);
    this.page = await this.context.newPage();
    makeClicksDeliberate(this.page);
    this.page.on("pageerror", ({ stack }) => {
      if (!SOCKET_CUT_SHORT.test(stack)) this.problems.push(stack);
    });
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

// A real server and a real browser for one test file, and players to drive them with.
// A script that is no test imports harness/server.js and harness/browser.js instead.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { DESKTOP, launchBrowser } from "./harness/browser.js";
import { Player, TEST_MS } from "./harness/player.js";
import { base } from "./harness/site.js";

export { DESKTOP, LOOKS, PHONE } from "./harness/browser.js";
export { editAnswers, holdRequest, loseReply } from "./harness/routes.js";
export { startServer } from "./harness/server.js";
export { base, call, OPERATOR_KEY, statusOf } from "./harness/site.js";
export { dailySecret, fittingCode, servedKinds, User } from "./harness/user.js";

const DAY_MS = 86_400_000;

const browser = await launchBrowser();
test.after(() => browser.close());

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
      await player.launch(browser, { storageState, ...device }, hasCache);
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

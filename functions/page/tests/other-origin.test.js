// The client in a page that another site serves.

import assert from "node:assert/strict";
import { otherOrigin, slowLink } from "./harness/links.js";
import { base, browserTest } from "./harness.js";
import { STRIPE_REVEALS, STRIPES } from "./puzzles.js";

async function visitElsewhere(newPlayer) {
  const ada = await newPlayer({ hasCache: true });
  const { address, requests } = await slowLink(base, 20);
  await ada.page.goto(await otherOrigin());
  await ada.page.evaluate(
    async ([address, key]) => {
      const { Client } = await import(`${address}assets/api.js`);
      window.api = new Client(address, { key });
    },
    // Firefox ties a preflight to its host's DNS record, and so forgets one for a bare IP address.
    [address.replace("127.0.0.1", "localhost"), ada.key],
  );
  return { ada, requests };
}

browserTest("a whole game's moves need one preflight", async (newPlayer) => {
  const { ada, requests } = await visitElsewhere(newPlayer);
  const game = await ada.newGame(STRIPES);
  await ada.page.evaluate(
    async ([game, moves]) => {
      const queue = window.api.moveQueue(game);
      for (const [at, move] of moves.entries()) {
        queue.push(move);
        if (at % 4 === 3) await queue.drained;
      }
    },
    [game, STRIPE_REVEALS],
  );
  assert.deepEqual(await ada.movesOf(game), STRIPE_REVEALS);
  const count = (method) => requests.filter((it) => it.startsWith(method)).length;
  assert.equal(count("OPTIONS"), 1);
  assert.ok(count("POST") > 64, `${count("POST")} requests`);
});

browserTest(
  "a game that is fetched again has today's clock, not the cache's",
  async (newPlayer) => {
    const { ada } = await visitElsewhere(newPlayer);
    const game = await ada.move(await ada.newGame(STRIPES), STRIPE_REVEALS[0]);
    const fetchGame = () => ada.page.evaluate((key) => window.api.game(key), game.game_key);
    const [first, second] = [await fetchGame(), await fetchGame()];
    assert.ok(second.elapsed_ms > first.elapsed_ms);
    assert.equal(await ada.page.evaluate((game) => window.api.changed(game), second), null);
  },
);

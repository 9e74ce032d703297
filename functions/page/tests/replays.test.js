// A replay's controls and review, and links that lead to no replay.

import assert from "node:assert/strict";
import { browserTest, DESKTOP, PHONE, servedKinds, User } from "./harness.js";
import { CODE, FLOOD, MINEFIELD } from "./puzzles.js";
import { isInView } from "./racers.js";

const CLICKS = 25;
const DEVICES = [
  DESKTOP,
  { ...PHONE, viewport: { width: 390, height: 720 } },
  { ...PHONE, viewport: { width: 320, height: 568 } },
];

const player = await new User().signUp();

/** A game that its hints have played to the end. */
async function hintedGame(kind) {
  let game = await player.newGame({ kind });
  while (game.status === "ready" || game.status === "playing") {
    const { move, moves = [move] } = await player.api("POST", `v1/games/${game.game_key}/hint`);
    game = await player.move(game, ...moves);
  }
  return game;
}

/** Its moves leap between the top and the foot of a board that is taller than any screen. */
async function tallGame() {
  const board = Array.from({ length: 40 }, (_, row) => (row % 2 ? "*.".repeat(8) : ".".repeat(16)));
  const reveals = Array.from({ length: 30 }, (_, at) => ({
    action: "reveal",
    row: [0, 38, 20][at % 3],
    col: Math.floor(at / 3),
  }));
  const game = await player.newGame({ kind: "minesweeper", layout: { board } });
  return player.move(game, ...reveals, { action: "reveal", row: 39, col: 0 });
}

/** Its list of guesses grows, and its captions are long and short by turns. */
async function longCode() {
  const game = await player.newGame({ ...CODE, layout: { secret: "RGBYRGBY", colors: 8 } });
  const guesses = Array.from({ length: 30 }, (_, at) => ({ guess: "MR"[at % 2].repeat(8) }));
  return player.move(game, ...guesses, { guess: "RGBYRGBY" });
}

const games = [await tallGame(), await longCode()];
for (const kind of await servedKinds()) games.push(await hintedGame(kind));

/** Where the pointer rests: a locator's own click would follow the button about. */
async function middleOf(button) {
  const { x, y, width, height } = await button.boundingBox();
  return [x + width / 2, y + height / 2];
}

for (const device of DEVICES) {
  const { width } = device.viewport;
  browserTest(`Next and Pause stay under the pointer at ${width} px`, async (newPlayer) => {
    const ada = await newPlayer({ device, signedIn: false });
    const { page } = ada;
    await ada.stopClock();
    for (const { game_key, kind, moves_made } of games) {
      await page.goto("about:blank");
      await ada.visit(`#/replay/${game_key}`);
      await page.getByRole("slider").fill("0");
      await page.clock.runFor(1000);
      const next = await middleOf(ada.button("Next move"));
      const clicks = Math.min(CLICKS, moves_made);
      for (let click = 1; click <= clicks; click++) {
        await page.mouse.click(...next);
        const [x, y] = await middleOf(ada.button("Next move"));
        assert.ok(Math.hypot(x - next[0], y - next[1]) < 2, `${kind} moved it at move ${click}`);
        for (const cell of await page.locator(".cell.target").all())
          assert.ok(await isInView(cell), `move ${click} is out of sight`);
      }
      assert.equal(await page.getByRole("slider").inputValue(), String(clicks));

      if (moves_made < CLICKS) continue;
      await page.getByRole("slider").fill("0");
      const play = await middleOf(ada.button("Play"));
      await page.mouse.click(...play);
      await page.clock.runFor(1000);
      await page.mouse.click(...play);
      await ada.button("Play").waitFor();
      assert.notEqual(await page.getByRole("slider").inputValue(), "0");
    }
  });
}

browserTest("a mine that was certain is not reviewed as a guess", async (newPlayer) => {
  const ada = await newPlayer();
  const layout = { board: ["..*.", "....", "....", "..*.", "*..."], start: [0, 0] };
  const game = await ada.newGame({ kind: "minesweeper", layout });
  await ada.move(game, { action: "reveal", row: 1, col: 2 }, { action: "reveal", row: 0, col: 2 });
  await ada.visit(`#/replay/${game.game_key}`);
  await ada.sees("Reveal row 1, column 3: a certain mine.");
  await ada.page.locator(".moments li", { hasText: "A certain mine" }).waitFor();
  assert.doesNotMatch(await ada.page.locator("main").textContent(), /100% risk/);
});

browserTest("only a daily's replay speaks of dailies", async (newPlayer) => {
  const unfinished = await player.newGame(MINEFIELD);
  const links = [
    [games[0].game_key, "Minesweeper replay"],
    [unfinished.game_key, "It opens when the game is over."],
    [crypto.randomUUID(), "No replay to show"],
    [games[0].game_key.slice(0, 20), "No replay to show"],
    ["", "No replay to show"],
  ];
  for (const signedIn of [true, false]) {
    const bob = await newPlayer({ signedIn });
    bob.expectsFailedRequests = true;
    for (const [key, words] of links) {
      await bob.page.goto("about:blank");
      await bob.visit(`#/replay/${key}`);
      await bob.sees(words);
      assert.doesNotMatch(await bob.page.locator("main").textContent(), /dail/i);
    }
  }
});

browserTest("another's Minesweeper link leads to its replay, not a race", async (newPlayer) => {
  const bob = await newPlayer();
  bob.expectsFailedRequests = true;
  const game = await player.newGame(MINEFIELD);
  await player.move(game, FLOOD, { action: "reveal", row: 1, col: 0 });
  await bob.visit(`#/game/${game.game_key}`);
  await bob.sees("Not one of your games");
  assert.doesNotMatch(await bob.page.locator("main").textContent(), /Mastermind|race|join/i);
  await bob.link("Look for its replay").click();
  await bob.sees("Minesweeper replay");
});

browserTest("a game's link that is cut off before its key says so", async (newPlayer) => {
  const ada = await newPlayer();
  await ada.visit("#/game/");
  await ada.sees("No game at this link");
});

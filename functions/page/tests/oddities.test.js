// Answers that a server gives only after years of play, or beside another release.

import assert from "node:assert/strict";
import { browserTest, editAnswers } from "./harness.js";
import { CODE, TILES } from "./puzzles.js";

browserTest("a game that has used all its moves says so", async (newPlayer) => {
  const ada = await newPlayer();
  const game = await ada.newGame(CODE);
  for (const count of [500, 499]) await ada.move(game, ...Array(count).fill({ guess: "RRRR" }));
  await ada.visit(`#/game/${game.game_key}`);
  await ada.sees("How to play");
  await ada.press(..."bbbb", "Enter");
  await ada.sees("You ran out of moves");
  assert.equal((await ada.game()).status, "lost");
});

browserTest("unreadable games are counted in the history, and all exported", async (newPlayer) => {
  const ada = await newPlayer();
  await ada.fillExportPage(TILES);
  await ada.visit("#/account");
  await ada.sees("Your data");
  assert.equal(await ada.page.getByText("cannot read").filter({ visible: true }).count(), 0);

  let served = [];
  await editAnswers(ada, /me\/(games|export)/, (page) => {
    served.push({ game_key: `unreadable-${served.length}` });
    return { ...page, unreadable: served.slice(-1) };
  });
  await ada.page.reload();
  await ada.sees("This list leaves out 1 game that the server cannot read.");
  await ada.button("Show more").click();
  await ada.sees("This list leaves out 2 games");

  served = [];
  const { unreadable } = await ada.downloadExport();
  assert.ok(served.length > 1);
  assert.deepEqual(unreadable, served);
});

browserTest("a kind of game that the page does not know breaks no screen", async (newPlayer) => {
  const ada = await newPlayer();
  const won = await ada.winMastermind();
  await ada.newGame({ kind: "mastermind", daily: true });
  await ada.newGame(TILES);
  await editAnswers(ada, /\/v1\//, (answer) =>
    JSON.parse(JSON.stringify(answer).replaceAll('"mastermind"', '"sudoku"')),
  );

  await ada.visit();
  await ada.link(/^15-puzzle · Custom/).waitFor();
  assert.equal(await ada.page.locator(".resume a").count(), 1);
  await ada.link("Daily").click();
  await ada.button("Play: daily Mastermind").waitFor();
  await ada.visit("#/account");
  for (const title of ["Statistics", "Daily streaks", "History"]) {
    await ada.page.locator(".card", { hasText: title }).getByText("sudoku").first().waitFor();
  }
  for (const screen of ["game", "replay"]) {
    await ada.visit(`#/${screen}/${won.game_key}`);
    await ada.sees("This page cannot show a game of “sudoku”.");
    // A key between two quick clicks on one spot shows that the second is meant.
    await ada.press("Shift");
    await ada.link("Back to the games").click();
    await ada.sees("One more go.");
  }
});

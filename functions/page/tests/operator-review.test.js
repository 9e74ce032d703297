// The operator's review queue, and verdicts on single games.

import assert from "node:assert/strict";
import { browserTest, User } from "./harness.js";
import { admin, openAsOperator, rule, ruledWin, setTodaysDaily, verdictOf } from "./operator.js";
import { CODE } from "./puzzles.js";

const UNFINISHED = { status: 503, json: { code: "action_unfinished", message: "again" } };

const underReview = ({ page }, { name }) =>
  page.locator(".play h2", { hasText: `by ${name}` }).waitFor();

async function emptyQueue() {
  for (const game of (await admin("GET", "review")).games) await rule(game, "fair");
}

browserTest("each replay stands beside its reasons, until none waits", async (newPlayer) => {
  await emptyQueue();
  const [ada, bob] = [await new User().signUp("<img src=x>"), await new User().signUp()];
  const first = await ruledWin(ada, "suspect", "Too <i>even</i>");
  const second = await ruledWin(bob, "suspect", "Too lucky");
  const owner = await openAsOperator(newPlayer, "#/operator");
  await underReview(owner, ada);
  await owner.sees("Too <i>even</i>");
  await owner.sees(`Move ${first.moves_made} of ${first.moves_made}.`);
  await owner.press("Home");
  await owner.sees("The start.");
  assert.equal(await owner.page.locator("main img").count(), 0);

  await owner.page.getByRole("button", { name: `Review ${bob.name}` }).click();
  await underReview(owner, bob);
  await owner.page.getByLabel("Reason").fill("A script");
  await owner.page.route(/verdict$/, (route) => route.fulfill(UNFINISHED), { times: 1 });
  await owner.button("Unfair").press("Enter");
  await owner.page.locator(".play h2:focus", { hasText: ada.name }).waitFor();
  const { verdict, reasons } = await verdictOf(second);
  assert.equal(verdict, "unfair");
  assert.match(reasons[0], /A script$/);

  await owner.button("Void").dispatchEvent("click", { detail: 2 });
  await owner.page.getByLabel("Reason").fill("Ask a friend");
  await owner.button("Suspect").click();
  await owner.page.locator(".verdict", { hasText: "Ask a friend" }).waitFor();
  await owner.button("Fair").click();
  await owner.sees("Nothing waits for review.");
  assert.equal(await owner.page.locator(".stage").count(), 0);
  const { entries } = await admin("GET", "log");
  assert.deepEqual(
    entries.filter((it) => it.game_key === first.game_key).map((it) => it.detail),
    ["fair", "suspect", "suspect"],
  );
});

browserTest("a new entry in a fair top ten says so, even as today's daily", async (newPlayer) => {
  await emptyQueue();
  const ada = await new User().signUp();
  // One click wins it, so there is no pace to judge.
  const puzzle = { kind: "minesweeper", layout: { board: ["...", "...", "..*"] } };
  const daily = await ada.newGame(await setTodaysDaily(puzzle));
  await ada.move(daily, { action: "reveal", row: 0, col: 0 });
  const owner = await openAsOperator(newPlayer, "#/operator");
  await owner.sees("It entered the fair top ten of");
  await owner.cell(0, 0, "empty").waitFor();
});

browserTest("any game opens by its link, or from its player's account", async (newPlayer) => {
  const ada = await new User().signUp();
  const game = await ruledWin(ada, "fair");
  const unranked = await ada.move(await ada.newGame(CODE), { guess: CODE.layout.secret });
  const owner = await openAsOperator(newPlayer, "#/operator");
  const finder = owner.page.getByLabel("A replay’s link");
  await finder.fill("cut-off");
  await owner.press("Enter");
  await owner.sees("No such game");
  await finder.fill(`https://example.com/#/replay/${unranked.game_key}`);
  await owner.press("Enter");
  await owner.sees("Only a ranked win has one.");

  await owner.link(ada.name).click();
  await owner.page.getByRole("row").filter({ hasText: "Fair" }).getByRole("link").click();
  await owner.button("Void").click();
  await owner.sees("This win has no points");
  assert.equal((await verdictOf(game)).verdict, "void");
});

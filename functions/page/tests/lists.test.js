// The lists of rankings and games: what they show first, while they load, and after Back.

import assert from "node:assert/strict";
import { browserTest, DESKTOP, fittingCode, holdRequest, PHONE, User } from "./harness.js";
import { CODE, MINEFIELD, SINGLE_REVEALS, TILES } from "./puzzles.js";
import { isInView, SLIDES } from "./racers.js";

const SMALL = { ...PHONE, viewport: { width: 320, height: 568 } };

const winner = async () => (await new User().signUp()).winMastermind();
const rowsOf = ({ page }) => page.locator(".paged tbody tr");
const nextFrame = ({ page }) => page.evaluate(() => new Promise(requestAnimationFrame));

browserTest("Around me brings my row into view", async (newPlayer) => {
  for (const device of [SMALL, DESKTOP]) {
    const ada = await newPlayer({ device });
    // Her clock runs while all the others play, so their rows are above hers.
    let game = await ada.newGame({ kind: "mastermind", preset: "easy" });
    const guess = async () => {
      game = await ada.move(game, { guess: fittingCode(game.state) });
    };
    await guess();
    for (const _ of Array(13)) await winner();
    while (game.status !== "won") await guess();
    const mine = ada.page.locator("tr.mine");
    await ada.visit("#/rankings/mastermind-easy?fair=false");
    await Promise.all([
      ada.page.waitForResponse(/around=/),
      ada.page.getByLabel("Around me").check(),
    ]);
    await mine.waitFor();
    await nextFrame(ada);
    assert.ok(await isInView(mine));

    await ada.link("Play").click();
    await ada.sees("One more go.");
    await ada.page.goBack();
    await mine.waitFor();
    await nextFrame(ada);
    assert.ok(await isInView(mine));
  }
});

browserTest("no old row stands under a ranking that is still loading", async (newPlayer) => {
  const ada = await newPlayer();
  const { page } = ada;
  await ada.winMastermind();
  await ada.api("POST", "v1/groups", { name: "Club" });
  const changes = [
    () => page.getByLabel("Ranking").selectOption("Mastermind: Easy"),
    () => page.getByLabel("Period").selectOption("Last week"),
    () => page.getByLabel("Among").selectOption("Club"),
    () => page.getByLabel("Fair").check(),
    () => page.getByLabel("Around me").check(),
  ];
  for (const change of changes) {
    await page.goto("about:blank");
    await ada.visit("#/rankings?fair=false");
    await rowsOf(ada).first().waitFor();
    const { reached } = await holdRequest(ada, "GET", /v1\/rankings\//);
    await change();
    await reached;
    assert.equal(await rowsOf(ada).count(), 0);
    assert.ok(await ada.button("Show more").isHidden());
    await ada.sees("Loading…");
  }
});

browserTest("Carry on puts begun games first, and untouched ones once", async (newPlayer) => {
  const ada = await newPlayer();
  const older = await ada.move(await ada.newGame(MINEFIELD), ...SINGLE_REVEALS.slice(0, 3));
  const newer = await ada.move(await ada.newGame(MINEFIELD), SINGLE_REVEALS[0]);
  let untouched;
  for (const _ of Array(10)) untouched = await ada.newGame(MINEFIELD);
  await ada.visit();
  await ada.sees("Carry on");
  const links = await ada.page
    .locator(".resume .button")
    .evaluateAll((all) => all.map((it) => [it.hash, it.textContent.match(/Custom(.*?) ·/)?.[1]]));
  assert.deepEqual(links, [
    [`#/game/${newer.game_key}`, "1 move"],
    [`#/game/${older.game_key}`, "3 moves"],
    [`#/game/${untouched.game_key}`, "No moves yet"],
  ]);
  await ada.audit();
  await ada.link("All unfinished games").click();
  assert.equal(await ada.page.getByLabel("Games to show").inputValue(), "unfinished");
});

browserTest("the Finished filter fills its list, and stays after Back", async (newPlayer) => {
  const ada = await newPlayer();
  for (const _ of Array(12)) {
    await ada.move(await ada.newGame(TILES), ...SLIDES);
    for (const _ of Array(9)) await ada.newGame(CODE);
  }
  await ada.visit("#/account");
  await ada.page.getByLabel("Games to show").selectOption("Finished");
  await ada.link("Replay").nth(9).waitFor();
  await ada.button("Show more").click();
  await ada.link("Replay").nth(11).click();
  await ada.sees("15-puzzle replay");
  await ada.page.goBack();
  assert.equal(await ada.page.getByLabel("Games to show").inputValue(), "finished");
  assert.equal(await ada.link("Resume").count(), 0);
});

// What players see of verdicts: the two sorts of ranking, and why a win is in only one.

import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { browserTest, LOOKS, User } from "./harness.js";
import { rule, ruledWin, setTodaysDaily } from "./operator.js";
import { TILES } from "./puzzles.js";

const MARKUP = "<b>Too</b> fast <img src=x>";

const textOf = ({ page }, selector) => page.locator(selector).textContent();

async function assertGivesReasons(player, selector, { reasons }) {
  assert.ok(reasons.length > 0);
  assert.deepEqual(await player.page.locator(`${selector} li`).allTextContents(), reasons);
}

browserTest("rankings are fair until switched, and the address keeps that", async (newPlayer) => {
  const [ada, robot] = [await newPlayer(), await new User().signUp()];
  await ruledWin(ada, "fair");
  await ruledWin(robot, "unfair");
  await ada.visit("#/rankings/mastermind-easy");
  await ada.link(ada.name).waitFor();
  await ada.sees("Fair rankings leave out");
  assert.equal(await ada.link(robot.name).count(), 0);

  await ada.page.getByRole("radio", { name: "Fair" }).press("ArrowRight");
  await ada.link(robot.name).waitFor();
  await ada.page.getByLabel("Period").selectOption("Today");
  await ada.page.reload();
  await ada.link(robot.name).waitFor();
  await ada.sees("programs compete here too");

  await ada.page.getByRole("radio", { name: "Fair" }).check();
  await ada.link(robot.name).waitFor({ state: "detached" });
  await ada.link(ada.name).waitFor();
  assert.doesNotMatch(ada.page.url(), /fair=/);
});

browserTest("an unfair win is explained at its end, and on its replay", async (newPlayer) => {
  const ada = await newPlayer();
  // Nobody hits one of 16 million codes at once, so the verdict does not hang on any pace.
  const layout = { secret: "RGBYOPCM" };
  await ada.play(await setTodaysDaily({ kind: "mastermind", layout }));
  await ada.press(...layout.secret, "Enter");
  await ada.sees("This win is not in the fair rankings.");
  const { fair_play } = await ada.game();
  await assertGivesReasons(ada, ".result", fair_play);
  await ada.link("Replay").click();
  await ada.sees(/^Unfair$/);
  await assertGivesReasons(ada, ".verdict", fair_play);

  await ada.page.goBack();
  await ada.link("Ranking").click();
  await ada.page.locator("tr.mine").waitFor();
  ada.expectsFailedRequests = true;
  await ada.page.getByRole("radio", { name: "Fair" }).check();
  await ada.sees("You have no fair win here yet.");
});

browserTest("a lucky win keeps its points, and says what it lacks", async (newPlayer) => {
  const ada = await newPlayer();
  await ada.play(await setTodaysDaily(TILES));
  // A person looks at the board first. A slower machine only makes the look longer.
  while ((await ada.game()).elapsed_ms < 1000) await setTimeout(100);
  await ada.press("ArrowLeft", "ArrowLeft", "ArrowUp", "ArrowUp");
  await ada.sees("This lucky win keeps its points, but its time is not in the fair rankings.");
  const { points, fair_play } = await ada.game();
  assert.ok((await textOf(ada, ".result")).includes(`Points+${points}`));
  await assertGivesReasons(ada, ".result", fair_play);
  assert.equal(await textOf(ada, "#narrator"), "You won! No fair best time");
  await ada.link("Daily").click();
  await ada.sees(/Solved in .* No fair best time\./);
});

for (const [size, device, colorScheme] of LOOKS) {
  browserTest(`the operator's reason reaches the player, as text: ${size}`, async (newPlayer) => {
    const ada = await newPlayer({ device: { ...device, colorScheme } });
    const game = await ruledWin(ada, "suspect");
    await ada.visit(`#/game/${game.game_key}`);
    await ada.sees("You won!");
    assert.doesNotMatch(await textOf(ada, ".result"), /fair rankings/);
    await ada.link("Replay").click();
    await ada.sees("This win is unusual, but counts");
    await ada.audit();

    await rule(game, "void", MARKUP);
    await ada.page.goBack();
    await ada.sees("This win has no points, and is in no ranking.");
    assert.ok((await textOf(ada, ".result")).includes(MARKUP));
    assert.doesNotMatch(await textOf(ada, ".result"), /Points|Ranking/);
    await ada.audit();

    await ada.visit("#/account");
    await ada.page.getByText("In no ranking", { exact: true }).first().press("Enter");
    await ada.sees(MARKUP);
    await ada.audit();
  });
}

browserTest("a replay counts the hints, and an unranked one has no verdict", async (newPlayer) => {
  const ada = await newPlayer();
  let game = await ada.newGame(TILES);
  const hint = () => ada.api("POST", `v1/games/${game.game_key}/hint`);
  await ada.move(game, (await hint()).move);
  game = await ada.move(game, ...(await hint()).solution.map((slide) => ({ slide })));
  await ada.visit(`#/replay/${game.game_key}`);
  await ada.page.locator(".figures", { hasText: "Hints2" }).waitFor();
  assert.doesNotMatch(await textOf(ada, "main"), /Verdict|daily/);
});

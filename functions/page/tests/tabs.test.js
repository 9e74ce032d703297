// One game in two tabs, or on two devices.

import assert from "node:assert/strict";
import { browserTest } from "./harness.js";
import { askForHint, holdShields, middleOf } from "./playing.js";
import { TILES } from "./puzzles.js";
import { setHidden, watchRequests } from "./traffic.js";

const RIGHT = { slide: "right" };
const send = ({ page }, type) => page.evaluate((type) => dispatchEvent(new Event(type)), type);
const WAYS_BACK = {
  "a hidden tab": [(player) => setHidden(player, true), (player) => setHidden(player, false)],
  "another window": [(player) => send(player, "blur"), (player) => send(player, "focus")],
};

async function openAgain({ context, page }) {
  const tab = await context.newPage();
  await tab.goto(page.url());
  await tab.locator(".stage").waitFor();
  return tab;
}

browserTest("tabs side by side follow each other, with no request", async (newPlayer) => {
  const ada = await newPlayer();
  await ada.play(TILES);
  await askForHint(ada);
  const other = await openAgain(ada);
  await ada.page.route(/v1\/games\/[^/]+$/, () => {});
  await other.getByRole("button", { name: "2, row 1, column 3" }).click();
  await ada.button("2, row 1, column 2").waitFor();
  assert.equal(await ada.button("Play it").count(), 0);

  await ada.button("6, row 3, column 3").click();
  await other.getByRole("heading", { name: "You won!" }).waitFor();
});

browserTest("a hint in one tab shows as Unranked in the other", async (newPlayer) => {
  const ada = await newPlayer();
  await ada.play({ kind: "fifteen", preset: "easy" });
  const other = await openAgain(ada);
  await other.keyboard.press("h");
  await other.getByRole("button", { name: "Take the hint" }).click();
  await ada.sees(/^Unranked$/);
});

for (const [place, [leave, comeBack]] of Object.entries(WAYS_BACK)) {
  browserTest(`a return from ${place} catches up with one request`, async (newPlayer) => {
    const ada = await newPlayer();
    const requestsWithin = await watchRequests(ada);
    const game = await ada.play(TILES);
    const requests = () => ada.page.evaluate("requests");
    await leave(ada);
    await ada.move(game, RIGHT);
    const before = await requests();
    await comeBack(ada);
    await send(ada, "focus");
    await ada.button("1, row 1, column 1").waitFor();
    assert.equal((await requests()) - before, 1);

    await leave(ada);
    const [answer] = await Promise.all([ada.page.waitForResponse(/v1\/games/), comeBack(ada)]);
    assert.equal(answer.status(), 304);
    assert.equal(await requestsWithin(3_600_000), 0);
  });
}

browserTest("a click before the tab has caught up slides nothing", async (newPlayer) => {
  const ada = await newPlayer();
  ada.expectsFailedRequests = true;
  const game = await ada.play(TILES);
  await send(ada, "blur");
  await ada.move(game, RIGHT);
  await ada.page.route(/v1\/games\/[^/]+$/, () => {}, { times: 1 });
  await send(ada, "focus");
  await ada.button("4, row 2, column 1").click();
  await ada.sees("This game moved on in another tab or device");
  await ada.button("1, row 1, column 1").waitFor();
  assert.equal((await ada.game()).moves_made, 1);
});

browserTest("a board that has just caught up takes no click", async (newPlayer) => {
  const ada = await newPlayer();
  const game = await ada.play(TILES);
  await holdShields(ada);
  await send(ada, "blur");
  await ada.move(game, RIGHT);
  await send(ada, "focus");
  const { x, y } = await middleOf(ada.button("1, row 1, column 1"));
  await ada.page.mouse.click(x, y);
  assert.equal(await ada.page.locator(".gauge b").first().textContent(), "1");
});

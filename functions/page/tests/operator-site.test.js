// The operator's sections about the whole site: dailies, blocked words and statistics.

import assert from "node:assert/strict";
import { browserTest, call, User } from "./harness.js";
import { admin, openAsOperator } from "./operator.js";
import { TILES } from "./puzzles.js";

browserTest("a daily is set from a layout or a line, until it is started", async (newPlayer) => {
  const ada = await new User().signUp();
  const { period: today } = await ada.api("GET", "v1/rankings/daily-fifteen");
  const owner = await openAsOperator(newPlayer, "#/operator/dailies");
  async function submit(layout) {
    await owner.page.getByLabel("Layout").fill(layout);
    await owner.button("Set the daily").click();
  }
  await owner.page.getByRole("combobox", { name: "Game" }).selectOption("15-puzzle");
  await submit("{tiles");
  await owner.sees("The layout is not valid JSON.");
  const tomorrow = await owner.page.getByLabel("Day").inputValue();
  assert.equal(Date.parse(tomorrow) - Date.parse(today), 86_400_000);
  await submit(JSON.stringify(TILES.layout));
  await owner.sees(`The 15-puzzle daily of ${tomorrow} is set.`);

  await owner.page.getByLabel("Day").fill(today);
  await submit(JSON.stringify(TILES));
  await owner.sees(`The 15-puzzle daily of ${today} is set.`);
  const { state } = await ada.newGame({ kind: "fifteen", daily: true });
  assert.deepEqual(state.tiles, TILES.layout.tiles);
  await submit('{"tiles": [[1, 2, 3], [4, 5, 6], [7, 0, 8]]}');
  await owner.sees("Somebody has started that daily");
  await owner.link("Log").click();
  await owner.sees(`Set the 15-puzzle daily of ${today}`);
});

browserTest("the blocked words are shown, and replaced", async (newPlayer) => {
  await admin("PUT", "blocked-names", { words: ["staff"] });
  const owner = await openAsOperator(newPlayer, "#/operator/words");
  const list = owner.page.getByLabel("Words, one on each line");
  assert.equal(await list.inputValue(), "staff");
  await list.fill(" admin \n\nmoderator\n");
  await owner.button("Save the list").click();
  await owner.sees("Saved. The list has 2 words.");
  const signUp = (name) => call(null, "POST", "v1/users", { name });
  // Its first "o" is Cyrillic.
  assert.equal((await signUp("A M\u043ederator")).code, "name_blocked");
  assert.equal((await signUp("Staff")).http, 201);
  await owner.link("Log").click();
  await owner.sees("Saved a list of 2 blocked words");
});

browserTest("30 days come in one request, as charts and as a table", async (newPlayer) => {
  const ada = await new User().signUp();
  await new User().signUp();
  await ada.winMastermind();
  for (const _ of Array(5)) await ada.newGame(TILES);
  const { sign_ups, players, games, wins, days } = await admin("GET", "stats?days=30");
  const most = Math.max(...days.map((day) => day.games));
  const owner = await openAsOperator(newPlayer, "#/operator/log");
  const asked = [];
  owner.page.on("request", (it) => it.url().includes("/v1/") && asked.push(it.url()));
  await owner.link("Statistics").click();

  const name = RegExp(`^Games a day from .*: at most ${most}, on`);
  const chart = owner.page.getByRole("img", { name });
  await chart.waitFor();
  const shares = await chart
    .locator("i")
    .evaluateAll((bars) => bars.map((bar) => Number(bar.style.getPropertyValue("--share"))));
  assert.deepEqual(
    shares,
    days.map((day) => day.games / most),
  );
  await owner.page.getByText("as a table").press("Enter");
  const rows = owner.page.locator("tbody tr");
  assert.equal(await rows.count(), 30);
  const today = await rows.first().getByRole("cell").allTextContents();
  assert.deepEqual(today.slice(1).map(Number), [sign_ups, players, games, wins]);
  assert.deepEqual(
    asked.map((url) => url.split("/v1/")[1]),
    ["admin/stats?days=30"],
  );
});

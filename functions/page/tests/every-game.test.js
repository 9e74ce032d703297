// What must hold for any game. These tests ask the server which it has, and name none.

import assert from "node:assert/strict";
import { test } from "node:test";
import { browserTest, LOOKS, servedKinds } from "./harness.js";

/** The best play can lose a game of chance, but not this often in a row. */
const MOST_TRIES = 8;

const kinds = await servedKinds();
const cardOf = ({ page }, kind) => page.locator(`.game-card.${kind}`);

/** Takes hints and plays them until the game ends, and gives it as it ended. */
async function followHints(player) {
  let game = await player.game();
  await player.button("Hint").click();
  await player.button("Take the hint").click();
  await player.button("Play it").waitFor();
  await player.audit();
  while (game.status === "ready" || game.status === "playing") {
    if (await player.button("Play it").isHidden()) await player.press("h");
    const [answer] = await Promise.all([
      player.page.waitForResponse(/moves$/),
      player.button("Play it").click(),
    ]);
    game = await answer.json();
  }
  return game;
}

test("the server has the games that the check was told to expect", () => {
  const expected = process.env.EXPECTED_KINDS?.split(" ").filter(Boolean) ?? [];
  assert.ok(kinds.length > 0);
  assert.deepEqual(
    expected.filter((kind) => !kinds.includes(kind)),
    [],
  );
});

browserTest("the home screen offers the server's games, and no other", async (newPlayer) => {
  const ada = await newPlayer({ signedIn: false });
  await ada.visit();
  for (const kind of kinds) await cardOf(ada, kind).locator(".picture > div > *").first().waitFor();
  assert.equal(await ada.page.locator(".game-card").count(), kinds.length);
});

for (const kind of kinds) {
  for (const [size, device, colorScheme] of LOOKS) {
    browserTest(`${kind} is won by its hints, and replayed: ${size}`, async (newPlayer) => {
      const ada = await newPlayer({ device: { ...device, colorScheme } });
      let game;
      for (let tries = 0; tries < MOST_TRIES && game?.status !== "won"; tries++) {
        await ada.visit("#/");
        await cardOf(ada, kind).getByRole("button", { name: /^Play/ }).click();
        game = await followHints(ada);
      }
      assert.deepEqual([game.kind, game.status], [kind, "won"]);
      await ada.sees("You won!");

      await ada.visit("#/account");
      await ada.page
        .locator("tr", { has: ada.page.locator(`.${kind}`), hasText: "Won" })
        .getByRole("link")
        .click();
      await ada.sees(`Move ${game.moves_made} of ${game.moves_made}.`);
      await ada.audit();
      const board = ada.page.locator(".hud + *");
      const end = await board.ariaSnapshot();
      await ada.page.getByRole("slider").fill("0");
      await ada.sees("The start.");
      assert.notEqual(await board.ariaSnapshot(), end);
      await ada.button("Play this puzzle").click();
      assert.equal((await ada.game()).kind, kind);
    });
  }

  browserTest(`${kind} has a daily, and the server knows its rankings`, async (newPlayer) => {
    const ada = await newPlayer();
    await ada.visit("#/daily");
    await cardOf(ada, kind).getByRole("button", { name: /^Play/ }).click();
    const daily = await ada.game();
    assert.deepEqual([daily.kind, daily.daily], [kind, true]);
    await ada.sees(`Daily ${daily.date}`);
    await ada.link("Daily").click();
    await cardOf(ada, kind).filter({ hasText: "In progress." }).getByRole("link").click();
    await ada.sees("Nobody has a fair win here yet.");
    const chooser = ada.page.getByLabel("Ranking");
    assert.equal(await chooser.inputValue(), `daily-${kind}`);

    const presets = await chooser.locator(`[value^="${kind}-"]`).all();
    assert.ok(presets.length > 0);
    for (const option of presets) {
      const name = await option.getAttribute("value");
      const [answer] = await Promise.all([
        ada.page.waitForResponse(/v1\/rankings/),
        chooser.selectOption(name),
      ]);
      assert.equal(answer.status(), 200, name);
    }
  });
}

// What a player needs next is on the screen, with nothing over it.

import assert from "node:assert/strict";
import { browserTest, DESKTOP, PHONE } from "./harness.js";
import { askForHint } from "./playing.js";
import { CODE, MINEFIELD, TALL, TILES } from "./puzzles.js";
import { boardShows, gather, isInView, openRace, SLIDE_KEYS } from "./racers.js";

const phone = (width, height) => ({ ...PHONE, viewport: { width, height } });
const SCREENS = {
  "a desktop": DESKTOP,
  "a small phone": phone(360, 640),
  "a phone on its side": phone(640, 360),
};

async function assertInView(...locators) {
  for (const locator of locators) assert.ok(await isInView(locator), `${locator}`);
}

for (const [screen, device] of Object.entries(SCREENS)) {
  browserTest(`a tall board's hint and result are in view on ${screen}`, async (newPlayer) => {
    const ada = await newPlayer({ device });
    const board = [...Array(38).fill("............"), "*...........", "*.*........."];
    await ada.play({ kind: "minesweeper", layout: { board, start: [0, 0] } });
    await askForHint(ada);
    await assertInView(ada.button("Play it"), ada.page.locator(".cell.target"));
    await ada.cell(39, 0).press("Enter");
    await ada.sees("You hit a mine");
    await ada.button("Play again").click({ trial: true, scroll: "none" });
    await assertInView(ada.page.locator(".result h2"), ada.cell(39, 0));
  });

  browserTest(`a hint covers no tile on ${screen}`, async (newPlayer) => {
    const ada = await newPlayer({ device });
    await ada.play({ kind: "fifteen", daily: true, date: "2024-01-01" });
    await askForHint(ada);
    await assertInView(ada.button("Play it"), ...(await ada.page.locator(".tile").all()));
  });
}

for (const height of [640, 800]) {
  browserTest(`a hint covers no guess on a phone ${height} px high`, async (newPlayer) => {
    const ada = await newPlayer({ device: phone(360, height) });
    await ada.play(CODE);
    await ada.press(..."rrrr", "Enter");
    await askForHint(ada);
    await assertInView(ada.page.locator(".guesses li"), ada.button("Guess"), ada.button("Play it"));
  });
}

browserTest("Guess stays in view in a race, on a phone on its side", async (newPlayer) => {
  const ada = await newPlayer({ device: phone(720, 360) });
  await openRace(ada, await gather({ ...CODE, mode: "open" }, ada, ada));
  await boardShows(ada);
  for (const color of "rbg") await ada.press(...color.repeat(4), "Enter");
  await ada.page.locator(".guesses li:not(.unscored)").nth(2).waitFor();
  await assertInView(ada.button("Guess"));
});

browserTest("a result covers no tile on a small phone", async (newPlayer) => {
  const ada = await newPlayer({ device: phone(360, 640) });
  await ada.play(TILES);
  await ada.press(...SLIDE_KEYS);
  await ada.sees("You won!");
  await assertInView(...(await ada.page.locator(".tile").all()));
});

browserTest("an expert board has the whole width of a phone on its side", async (newPlayer) => {
  const ada = await newPlayer({ device: phone(740, 360) });
  await ada.play({ kind: "minesweeper", preset: "expert" });
  await assertInView(ada.cell(0, 0), ada.cell(0, 29));
});

browserTest("the tools above a board fit a screen of 320 px", async (newPlayer) => {
  const ada = await newPlayer({ device: phone(320, 568) });
  await ada.play(TALL);
  const { x, width } = await ada.button("Hint").boundingBox();
  assert.ok(x + width <= 320, `it ends at ${x + width}`);
});

browserTest("the focus starts in view on the largest board", async (newPlayer) => {
  const ada = await newPlayer();
  await ada.play({ kind: "minesweeper", rows: 100, cols: 100, mines: 2000 });
  await assertInView(ada.page.locator(".cell:focus"));
});

browserTest("a hinted cell shows whether it has the focus", async (newPlayer) => {
  const ada = await newPlayer();
  await ada.play(MINEFIELD);
  await ada.press("h");
  const target = ada.page.locator(".cell.target");
  const outline = (cell) => cell.evaluate((it) => getComputedStyle(it).outline);
  await target.waitFor();
  await ada.page.locator(".cell:not(.target)").first().focus();
  const [ring, unfocused] = [await outline(ada.page.locator(":focus")), await outline(target)];
  await target.focus();
  assert.notEqual(unfocused, ring);
  assert.equal(await outline(target), ring);
});

// A press that was aimed at something which has gone does nothing, and fast play loses no press.
// The page's clock is stopped, so that every press comes at once after the last.

import assert from "node:assert/strict";
import { browserTest, DESKTOP, PHONE } from "./harness.js";
import { askForHint, gamesOf, holdShields, middleOf, recordMoves } from "./playing.js";
import { CODE, MINEFIELD, TALL, TILES } from "./puzzles.js";
import { SMALL_PHONE } from "./racers.js";

const EXPERT = { kind: "minesweeper", preset: "expert" };
const HANDS = {
  "double click": [DESKTOP, ({ page }, { x, y }) => page.mouse.click(x, y)],
  "double tap": [PHONE, ({ page }, { x, y }, nth) => page.touchscreen.tap(x + 5 * nth, y)],
};

async function quickPlayer(newPlayer, settings, device) {
  const player = await newPlayer({ device });
  await player.stopClock();
  const game = await player.play(settings);
  return [player, await recordMoves(player), game];
}

const isOverCell = ({ page }, spot) =>
  page.evaluate(({ x, y }) => document.elementFromPoint(x, y).matches(".cell.shut"), spot);

for (const [slip, [device, press]] of Object.entries(HANDS)) {
  browserTest(`a ${slip} on Cancel opens no cell, and a later press does`, async (newPlayer) => {
    const [ada, moves] = await quickPlayer(newPlayer, EXPERT, device);
    await ada.press("h");
    const spot = await middleOf(ada.button("Cancel"));
    await press(ada, spot, 1);
    await ada.dialogCloses();
    assert.ok(await isOverCell(ada, spot));
    for (const nth of [2, 3]) await press(ada, spot, nth);
    assert.deepEqual(await moves(), []);

    // Drumming on is still the slip, and trying again a little later is not.
    for (const ms of [250, 250, 250]) {
      await ada.page.clock.fastForward(ms);
      await press(ada, spot, 1);
    }
    assert.deepEqual(await moves(), []);
    await ada.page.clock.fastForward(350);
    await press(ada, spot, 1);
    assert.equal((await moves()).length, 1);
  });

  browserTest(`a ${slip} on Options leaves its dialog as it opened`, async (newPlayer) => {
    const [ada] = await quickPlayer(newPlayer, MINEFIELD, device);
    await ada.button("Options").click();
    const spot = await middleOf(ada.page.locator(".choice", { hasText: "Expert" }));
    await ada.press("Escape");
    await ada.dialogCloses();
    // Where the dialog opens depends on the screen, so the button is put under it.
    await ada.button("Options").evaluate(({ style }, { x, y }) => {
      Object.assign(style, {
        position: "fixed",
        left: `${x - 20}px`,
        top: `${y - 20}px`,
        zIndex: 5,
      });
    }, spot);
    await press(ada, spot, 1);
    await ada.page.getByRole("dialog").waitFor();
    await press(ada, spot, 2);
    assert.ok(await ada.page.getByRole("radio", { name: "Beginner" }).isChecked());
  });
}

browserTest("a double tap on Play it makes one move", async (newPlayer) => {
  const device = { ...PHONE, viewport: { width: 390, height: 640 } };
  const [ada, moves] = await quickPlayer(newPlayer, TALL, device);
  await askForHint(ada);
  const spot = await middleOf(ada.button("Play it"));
  await ada.page.touchscreen.tap(spot.x, spot.y);
  await ada.button("Play it").waitFor({ state: "hidden" });
  assert.ok(await isOverCell(ada, spot));
  await ada.page.touchscreen.tap(spot.x, spot.y);
  assert.equal((await moves()).length, 1);
});

browserTest("a double click on Guess puts no peg in the next guess", async (newPlayer) => {
  const [ada] = await quickPlayer(newPlayer, CODE);
  await ada.press(..."rrgg");
  const { x, y } = await middleOf(ada.button("Guess"));
  await ada.page.mouse.dblclick(x + 20, y);
  await ada.page.locator(".guesses li:not(.unscored)").waitFor();
  assert.equal(await ada.page.locator(".composer .peg.empty").count(), 4);
});

browserTest("a guess that is tapped in at once loses no peg", async (newPlayer) => {
  const [ada, moves] = await quickPlayer(newPlayer, CODE, SMALL_PHONE);
  const colors = ["red", "blue", "green", "yellow", "orange", "purple"];
  for (const [at, color] of colors.entries()) {
    for (const name of [color, color, color, color, "Guess"]) {
      const { x, y } = await middleOf(ada.button(name));
      await ada.page.touchscreen.tap(x, y);
    }
    assert.equal((await moves()).length, at + 1);
  }
});

browserTest("a game that ends under a tapping finger keeps its result", async (newPlayer) => {
  const ada = await newPlayer({ device: PHONE });
  await ada.play(MINEFIELD);
  await holdShields(ada);
  await ada.cell(1, 0).tap();
  const { x, y } = await middleOf(ada.button("Play again"));
  await ada.page.touchscreen.tap(x, y);
  assert.equal(await ada.page.locator("[aria-busy]").count(), 0);
  assert.equal((await gamesOf(ada)).length, 1);

  await ada.page.evaluate(() => document.getAnimations().map((it) => it.finish()));
  await ada.press("Shift");
  await ada.button("Play again").tap();
  await ada.page.locator(".result").waitFor({ state: "detached" });
});

browserTest("F2, held or pressed twice, starts one game", async (newPlayer) => {
  const [ada, , first] = await quickPlayer(newPlayer, TILES);
  const busyButtons = () => ada.page.locator("[aria-busy], main[inert]").count();
  await ada.page.keyboard.down("F2");
  await ada.page.waitForURL((url) => !url.hash.includes(first.game_key));
  await ada.sees(/^Ranked$/);
  await ada.page.clock.fastForward(2000);
  await ada.page.keyboard.down("F2");
  await ada.page.keyboard.up("F2");
  await ada.press("F2");
  assert.equal(await busyButtons(), 0);
  assert.equal((await gamesOf(ada)).length, 2);

  await ada.page.clock.fastForward(600);
  await Promise.all([ada.page.waitForResponse(/v1\/games$/), ada.press("F2")]);
});

for (const key of ["Enter", "Space"]) {
  browserTest(`${key}, held or repeated on New game, opens no cell of it`, async (newPlayer) => {
    const [ada, moves] = await quickPlayer(newPlayer, MINEFIELD);
    await ada.button("New game").focus();
    await ada.page.keyboard[key === "Enter" ? "down" : "press"](key);
    await ada.page.locator(".cell:focus").waitFor();
    await ada.press(key, key);
    assert.deepEqual(await moves(), []);
    await ada.press("ArrowLeft", key);
    assert.equal((await moves()).length, 1);
  });
}

browserTest("a held Enter stops at the end of a form, and a paste renews it", async (newPlayer) => {
  const ada = await newPlayer({ signedIn: false });
  await ada.stopClock();
  await ada.visit();
  const moves = await recordMoves(ada);
  await ada.button("Play beginner Minesweeper").press("Enter");
  await ada.page.getByLabel("Name", { exact: true }).fill("Heavy hand");
  await ada.page.keyboard.down("Enter");
  await ada.page.locator(".cell:focus").waitFor();
  await ada.page.keyboard.down("Enter");
  assert.deepEqual(await moves(), []);
});

browserTest("a held F flags once", async (newPlayer) => {
  const [ada, moves] = await quickPlayer(newPlayer, MINEFIELD);
  for (const _ of Array(4)) await ada.page.keyboard.down("f");
  assert.equal((await moves()).length, 1);
});

browserTest("fast clicks on neighbours all count, and a double one chords", async (newPlayer) => {
  const [ada, moves] = await quickPlayer(newPlayer, MINEFIELD);
  const { x, y, height } = await ada.cell(0, 4).boundingBox();
  for (const side of [-2, 2]) await ada.page.mouse.click(x + side, y + height / 2);
  await ada.cell(1, 0).click({ button: "right" });
  await ada.cell(0, 0).click();
  const number = await middleOf(ada.cell(0, 0, "1"));
  await ada.page.mouse.click(number.x, number.y);
  assert.deepEqual(
    (await moves()).map(({ action }) => action),
    ["reveal", "reveal", "flag", "reveal", "chord"],
  );
});

browserTest("fast taps at the edges of sliding tiles all count", async (newPlayer) => {
  const [ada, moves] = await quickPlayer(newPlayer, TILES, PHONE);
  const { x, y, height } = await ada.button("2, row 1, column 3").boundingBox();
  for (const side of [-12, 12]) await ada.page.touchscreen.tap(x + side, y + height / 2);
  assert.equal((await moves()).length, 2);
});

browserTest("Play it and a replay's buttons take every press", async (newPlayer) => {
  const [ada, , game] = await quickPlayer(newPlayer, TILES);
  await askForHint(ada);
  const playIt = await middleOf(ada.button("Play it"));
  for (const _ of Array(2)) await ada.page.mouse.click(playIt.x, playIt.y);
  await ada.press("Enter", "Enter");
  await ada.sees("You won!");

  await ada.visit(`#/replay/${game.game_key}`);
  const back = await middleOf(ada.button("Previous move"));
  for (const _ of Array(3)) await ada.page.mouse.click(back.x, back.y);
  await ada.sees("Move 1 of 4.");
});

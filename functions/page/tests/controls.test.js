// Each press does what the player meant, and the page says what it did.

import assert from "node:assert/strict";
import { browserTest, PHONE } from "./harness.js";
import { askForHint, holdShields, middleOf, recordMoves, touch } from "./playing.js";
import { CODE, FLOOD, MINEFIELD, SINGLE_REVEALS, TILES } from "./puzzles.js";
import { until } from "./traffic.js";

/** Holds the answer to the next request to `path`, until the function given is called. */
async function holdAnswer({ page }, path) {
  let release;
  const answer = async (route) => {
    const response = await route.fetch();
    await new Promise((resolve) => {
      release = resolve;
    });
    await route.fulfill({ response });
  };
  await page.route(path, answer, { times: 1 });
  return { made: () => until(() => release), release: () => release() };
}

browserTest("a long press in flag mode flags", async (newPlayer) => {
  const ada = await newPlayer({ device: PHONE });
  await ada.play(MINEFIELD);
  await ada.button("Tap to flag").tap();
  const finger = await touch(ada, await middleOf(ada.cell(1, 0)));
  await ada.cell(1, 0, "flagged").waitFor();
  await finger.lift();
});

browserTest("a swipe slides tiles, and does not scroll the page", async (newPlayer) => {
  const ada = await newPlayer({ device: { ...PHONE, viewport: { width: 360, height: 640 } } });
  await ada.play(TILES);
  const moves = await recordMoves(ada);
  for (const [tile, right, down] of [
    ["2, row 1, column 3", -1, 0],
    ["5, row 2, column 2", 0, -1],
  ]) {
    const finger = await touch(ada, await middleOf(ada.button(tile)));
    for (const far of [20, 40, 80]) await finger.moveBy(right * far, down * far);
    await finger.lift();
  }
  assert.deepEqual(
    (await moves()).map(({ slide }) => slide),
    ["right", "right", "down"],
  );
  assert.equal(await ada.page.evaluate("scrollY"), 0);
});

browserTest("Enter sends a guess that the mouse has corrected", async (newPlayer) => {
  const ada = await newPlayer();
  await ada.play(CODE);
  await ada.press(..."rrb", "Enter");
  await ada.sees("A guess needs all 4 pegs.");
  await ada.press("y");
  assert.equal(await ada.page.getByText("A guess needs").count(), 0);
  await ada.button("Peg 2: red").click();
  await ada.button("green").click();
  await ada.press("Enter");
  await ada.sees("You won!");
});

browserTest("Play this puzzle opens safely, though a flag came first", async (newPlayer) => {
  const ada = await newPlayer();
  const opening = { action: "reveal", row: 8, col: 8 };
  let game = await ada.newGame({ kind: "minesweeper", preset: "expert" });
  game = await ada.move(game, { action: "flag", row: 0, col: 0 }, opening);
  for (let at = 1; game.status === "playing"; at++)
    game = await ada.move(game, { action: "reveal", row: at % 16, col: Math.floor(at / 16) });
  await ada.visit(`#/replay/${game.game_key}`);
  await ada.button("Play this puzzle").click();
  assert.equal((await ada.game()).state.board[8][8], "0");
});

browserTest("a slow hint says so, and comes though a flag overtook it", async (newPlayer) => {
  const ada = await newPlayer();
  await ada.play(MINEFIELD);
  const hint = await holdAnswer(ada, /hint$/);
  await ada.button("Hint").click();
  await Promise.all([hint.made(), ada.sees("Working out a hint…")]);
  await ada.cell(1, 0).click({ button: "right" });
  hint.release();
  await ada.button("Play it").waitFor();

  await ada.page.locator(".cell.odds:not(.target)").last().click({ button: "right" });
  assert.ok(await ada.button("Play it").isVisible());
});

browserTest("a slow hint takes no click that was meant for the board", async (newPlayer) => {
  const ada = await newPlayer();
  await ada.play(MINEFIELD);
  const moves = await recordMoves(ada);
  await holdShields(ada);
  const hint = await holdAnswer(ada, /hint$/);
  await ada.press("h");
  await Promise.all([hint.made(), ada.sees("Working out a hint…")]);
  hint.release();
  for (const control of [ada.button("Play it"), ada.cell(0, 0)]) {
    const { x, y } = await middleOf(control);
    await ada.page.mouse.click(x, y);
  }
  assert.deepEqual(await moves(), []);
});

browserTest("after Play it, the arrow keys go on from that cell", async (newPlayer) => {
  const ada = await newPlayer();
  await ada.play({ kind: "minesweeper", rows: 16, cols: 16, mines: 60 });
  const focused = () => ada.page.locator(".cell:focus").getAttribute("aria-label");
  const moves = await recordMoves(ada);
  await askForHint(ada);
  await ada.button("Play it").click();
  const [{ row, col }] = await moves();
  await ada.press("ArrowRight");
  assert.match(await focused(), new RegExp(`^Row ${row + 1}, column ${col + 2}:`));

  await ada.button("Larger cells").click();
  await ada.press("ArrowDown");
  assert.match(await focused(), new RegExp(`^Row ${row + 2}, column ${col + 2}:`));
});

browserTest("a new game that comes late pulls nobody back, or opens stale", async (newPlayer) => {
  const ada = await newPlayer();
  await ada.play(TILES);
  const answer = await holdAnswer(ada, /v1\/games$/);
  const newButton = await ada.button("New game").elementHandle();
  await newButton.click();
  await answer.made();
  await ada.link("Rankings").click();
  await ada.page.getByLabel("Period").waitFor();
  answer.release();
  await until(async () => !(await newButton.getAttribute("aria-busy")));
  assert.match(ada.page.url(), /#\/rankings/);

  const [game] = (await ada.api("GET", "v1/me/games")).games;
  await ada.move(game, (await ada.api("POST", `v1/games/${game.game_key}/hint`)).move);
  await ada.visit(`#/game/${game.game_key}`);
  await ada.page.locator(".gauge", { hasText: "Moves 1" }).waitFor();
});

browserTest("a phone is told of taps and the flag button, and of no keys", async (newPlayer) => {
  const ada = await newPlayer({ device: PHONE });
  for (const puzzle of [TILES, CODE, MINEFIELD]) {
    await ada.play(puzzle);
    assert.doesNotMatch(await ada.page.locator(".controls").innerText(), /Enter|F2|click|keys/i);
  }
  await ada.sees("turn on the flag button");
});

browserTest("a win flags the mines that are left, and a loss shows them", async (newPlayer) => {
  const ada = await newPlayer();
  await ada.move(await ada.play(MINEFIELD), ...SINGLE_REVEALS, FLOOD);
  await ada.page.reload();
  await ada.cell(3, 4, "flagged").waitFor();
  assert.equal(await ada.page.locator(".cell.mine").count(), 0);

  await ada.move(await ada.play(MINEFIELD), { action: "reveal", row: 1, col: 0 });
  await ada.page.reload();
  await ada.cell(3, 4, "mine").waitFor();
});

browserTest("an unranked win says why", async (newPlayer) => {
  const ada = await newPlayer();
  const reasons = [
    [TILES, "A custom game is unranked"],
    [{ kind: "mastermind", preset: "easy" }, "You took a hint"],
  ];
  for (const [settings, reason] of reasons) {
    let game = await ada.newGame(settings);
    while (game.status !== "won")
      game = await ada.move(game, (await ada.api("POST", `v1/games/${game.game_key}/hint`)).move);
    await ada.visit(`#/game/${game.game_key}`);
    await ada.sees(reason);
  }

  const oldDaily = { kind: "fifteen", daily: true, date: "2024-01-01" };
  const scouted = await ada.newGame(oldDaily);
  const { solution } = await ada.api("POST", `v1/games/${scouted.game_key}/hint`);
  await ada.move(await ada.play(oldDaily), ...solution.map((slide) => ({ slide })));
  await ada.page.reload();
  await ada.sees("A daily earns points only on its own day.");
});

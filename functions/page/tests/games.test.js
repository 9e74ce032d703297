import assert from "node:assert/strict";
import { browserTest, fittingCode, PHONE, User } from "./harness.js";
import { CODE, FLOOD, MINEFIELD, SINGLE_REVEALS, TILES } from "./puzzles.js";

const minesLeft = (player) => player.page.locator(".gauge b").first().textContent();

browserTest(
  "a newcomer is playing after two clicks, and a taken name says so",
  async (newPlayer) => {
    await new User().signUp("Taken");
    const ada = await newPlayer({ signedIn: false });
    ada.expectsFailedRequests = true;
    await ada.visit();
    await ada.button("Play beginner Minesweeper").click();
    await ada.page.keyboard.type("taken\n");
    await ada.page.locator(".problem", { hasText: /name/i }).waitFor();
    await ada.page.getByLabel("Name", { exact: true }).fill("Ada");
    await ada.button("Let’s play").click();
    await ada.cell(4, 4).click();
    await ada.cell(4, 4, "empty").waitFor();
    await ada.readKey();
    const { players, preset, ranked } = await ada.game();
    assert.deepEqual(
      { players, preset, ranked },
      { players: ["Ada"], preset: "beginner", ranked: true },
    );
  },
);

browserTest("Minesweeper is won with clicks, flags and chords", async (newPlayer) => {
  const ada = await newPlayer();
  await ada.play(MINEFIELD);
  await ada.cell(0, 0).click();
  await ada.cell(1, 0).click({ button: "right" });
  await ada.cell(1, 0, "flagged").click();
  assert.equal(await minesLeft(ada), "5");
  await ada.cell(0, 0, "1").click();
  await ada.cell(1, 1, "2").waitFor();
  await ada.cell(1, 2).click({ button: "right" });
  await ada.cell(1, 1).click({ button: "middle" });
  await ada.cell(2, 2, "2").waitFor();
  await ada.cell(1, 2).click({ button: "right" });
  await ada.cell(1, 2, "hidden").waitFor();
  await ada.page.getByRole("timer").filter({ hasNotText: "0:00" }).waitFor();

  for (const { row, col } of [...SINGLE_REVEALS.filter((it) => it.col > 2 || it.row > 2), FLOOD]) {
    await ada.cell(row, col).click();
  }
  await ada.sees("You won!");
  assert.equal((await ada.game()).status, "won");
});

browserTest("a mine ends the game, and the options start the next", async (newPlayer) => {
  const ada = await newPlayer();
  ada.expectsFailedRequests = true;
  await ada.play(MINEFIELD);
  await ada.cell(1, 0).click();
  await ada.sees("You hit a mine");
  await ada.cell(3, 4, "mine").waitFor();

  await ada.button("Options").click();
  await ada.page.getByRole("radio", { name: "Custom" }).check();
  await ada.page.getByLabel("No guessing").check();
  await ada.page.getByRole("spinbutton", { name: "Mines" }).fill("200");
  await ada.button("Start").click();
  await ada.page
    .locator(".problem", { hasText: /^“No guessing” needs at least 5 rows and 5 columns/ })
    .waitFor();
  await ada.page.getByRole("spinbutton", { name: "Mines" }).fill("30");
  await ada.button("Start").click();
  await ada.cell(11, 19).waitFor();
  const { rows, cols, mines, no_guess } = (await ada.game()).state;
  assert.deepEqual([rows, cols, mines, no_guess], [12, 20, 30, true]);
});

browserTest("the server judges custom settings, and the dialog says why", async (newPlayer) => {
  const ada = await newPlayer();
  ada.expectsFailedRequests = true;
  await ada.visit();
  await ada.button("Mastermind options").click();
  await ada.page.getByRole("radio", { name: "Custom" }).check();
  for (const pegs of ["9", "-1", "2.5"]) {
    await ada.page.getByLabel("Pegs", { exact: true }).fill(pegs);
    const [answer] = await Promise.all([
      ada.page.waitForResponse(/v1\/games$/),
      ada.button("Start").click(),
    ]);
    assert.deepEqual(answer.request().postDataJSON(), { kind: "mastermind", pegs, colors: "8" });
    assert.equal(answer.status(), 400);
    await ada.sees(new RegExp(`^Pegs must .*, not "?${pegs}"?.$`));
  }
  await ada.page.getByLabel("Pegs", { exact: true }).fill("3");
  await ada.button("Start").click();
  const first = await ada.game();
  await ada.button("New game").click();
  await ada.page.waitForURL((url) => !url.hash.includes(first.game_key));
  assert.deepEqual([first.state.pegs, (await ada.game()).state.pegs], [3, 3]);
});

browserTest("an expert board fits a phone, where a long press flags", async (newPlayer) => {
  const ada = await newPlayer({ device: PHONE });
  await ada.play({ kind: "minesweeper", preset: "expert" });
  const corner = await ada.cell(15, 0).boundingBox();
  assert.ok(corner.width >= 22 && corner.x + corner.width <= PHONE.viewport.width);

  const touch = await ada.context.newCDPSession(ada.page);
  const touchPoints = [{ x: corner.x + 10, y: corner.y + 10 }];
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await ada.cell(15, 0, "flagged").waitFor();
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await ada.button("Tap to flag").tap();
  await ada.cell(0, 0).tap();
  await ada.button("Tap to flag").tap();
  await ada.button("Larger cells").tap();
  assert.ok((await ada.cell(0, 0).boundingBox()).width >= 40);
  await ada.cell(8, 20).tap();
  await ada.cell(8, 20, "empty").waitFor();
  const { board } = (await ada.game()).state;
  assert.deepEqual([board[0][0], board[15][0]], ["F", "F"]);
});

browserTest("the 15-puzzle is won with clicks that push whole lines", async (newPlayer) => {
  const ada = await newPlayer();
  await ada.play(TILES);
  await ada.button("5, row 2, column 2").click();
  await ada.button("2, row 1, column 3").click();
  await ada.button("6, row 3, column 3").click();
  await ada.sees("You won!");
  assert.equal((await ada.game()).state.moves, 4);
});

browserTest("all three games are won by keyboard alone", async (newPlayer) => {
  const ada = await newPlayer({ signedIn: false });
  await ada.visit();
  await ada.button("Play easy Mastermind").waitFor();
  await ada.press("Tab", "Tab", "Tab", "Tab", "Enter");
  await ada.page.keyboard.type("Typist\n");
  await ada.sees("Lobby");
  await ada.readKey();
  for (let game = await ada.game(); game.status !== "won"; game = await ada.game()) {
    await ada.press("o", "Backspace", ...fittingCode(game.state).toLowerCase(), "Enter");
    await ada.page.locator(".guesses li:not(.unscored)").nth(game.state.guesses.length).waitFor();
  }
  await ada.sees(/^\+\d+$/);
  await ada.press("Tab", "Enter");
  await ada.sees("Lobby");

  await ada.play(TILES);
  await ada.press("ArrowDown", "ArrowLeft", "ArrowLeft", "ArrowUp", "ArrowUp", "ArrowDown");
  await ada.sees("You won!");

  await ada.play({ kind: "minesweeper", layout: { board: ["*..", "...", "..*"] } });
  await ada.press("Enter", "Home", "PageUp", "f", "End", "Space");
  await ada.page.locator("#narrator", { hasText: "empty. 5 cells unopened." }).waitFor();
  await ada.cell(0, 0, "flagged").waitFor();
  await ada.press("ArrowDown", "ArrowDown", "ArrowLeft", "ArrowLeft", "Enter");
  await ada.sees("You won!");
});

browserTest("two browsers race at Mastermind from an invite link", async (newPlayer) => {
  const [host, guest] = [
    await newPlayer({ name: "Host" }),
    await newPlayer({ signedIn: false, device: PHONE }),
  ];
  await host.play(CODE);
  const invite = await host.copyWith("Copy invite link");
  await guest.page.goto(invite);
  await guest.button("Join the game").tap();
  await guest.page.keyboard.type("Guest\n");
  await host.page.locator(".players li", { hasText: "Guest" }).waitFor();
  await guest.page.locator(".strip", { hasText: "Host" }).waitFor();

  await host.press(..."rbbg", "Enter");
  await host.page.getByRole("img", { name: "2 exact, 1 near" }).waitFor();
  await guest.page.locator(".players li", { hasText: /Host.*1 guess/ }).waitFor();
  await guest.page
    .getByRole("timer")
    .filter({ hasText: /4:\d\d/ })
    .waitFor();
  assert.equal(await guest.page.locator(".guesses li").count(), 0);
  for (const name of ["red", "green", "blue", "yellow", "Guess"]) await guest.button(name).tap();
  await Promise.all([guest.sees("You won!"), host.sees("Guest won")]);
  await host.page
    .locator(".secret")
    .getByRole("img", { name: "red, green, blue, yellow" })
    .waitFor();
});

browserTest("a hint warns before it unranks, then shows each cell's chance", async (newPlayer) => {
  const ada = await newPlayer();
  await ada.play({ kind: "minesweeper", daily: true });
  await ada.button("Hint").click();
  await ada.sees("A hint makes this game unranked");
  await ada.button("Cancel").click();
  assert.equal((await ada.game()).ranked, true);

  await ada.press("h");
  await ada.button("Take the hint").click();
  await ada.sees("is safe.");
  await ada.sees(/^Unranked$/);
  const game = await ada.game();
  assert.equal(game.ranked, false);
  assert.equal(
    await ada.page.locator(".cell.odds").count(),
    game.state.board.join("").split(".").length - 1,
  );
  assert.match(
    await ada.page.locator(".cell.target").getAttribute("aria-label"),
    /hidden, 0% chance/,
  );
  await Promise.all([ada.page.waitForResponse(/moves$/), ada.button("Play it").click()]);
  assert.notDeepEqual((await ada.game()).state.board, game.state.board);
  assert.equal(await ada.page.locator(".cell.odds").count(), 0);
});

browserTest(
  "one hint leads through the 15-puzzle, and Mastermind's offers a guess",
  async (newPlayer) => {
    const ada = await newPlayer();
    await ada.play(TILES);
    await ada.button("Hint").click();
    for (const left of [4, 3, 2, 1]) {
      await ada.sees(new RegExp(`^${left} moves? to go`));
      await ada.button("Play it").click();
    }
    await ada.sees("You won!");

    await ada.play(CODE);
    await ada.button("Hint").click();
    await ada.sees("1,296 secrets still fit");
    await ada.button("Play it").click();
    await ada.page.locator(".guesses li:not(.unscored)").waitFor();
  },
);

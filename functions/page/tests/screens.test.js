import assert from "node:assert/strict";
import { browserTest, call, dailySecret, User } from "./harness.js";
import { CODE, MINEFIELD, TILES } from "./puzzles.js";

/** The board on the screen, as the API writes one. */
async function boardShown({ page }) {
  const squares = {
    hidden: ".",
    flagged: "F",
    "wrongly flagged": "f",
    mine: "*",
    "exploded mine": "X",
    empty: "0",
  };
  const labels = await page
    .getByRole("row")
    .evaluateAll((rows) =>
      rows.map((row) => [...row.children].map((cell) => cell.ariaLabel.split(": ")[1])),
    );
  return labels.map((row) => row.map((label) => squares[label] ?? label).join(""));
}

browserTest("a name made of markup is text in the ranking, around me too", async (newPlayer) => {
  const name = "<img src=x onerror=alert(1)><b>&amp;";
  await Promise.all(
    Array.from({ length: 26 }, async () => (await new User().signUp()).winMastermind()),
  );
  const ada = await newPlayer({ name });
  await ada.winMastermind();
  await ada.visit("#/rankings?fair=false");
  const rows = ada.page.locator("tbody tr");
  await ada.button("Show more").waitFor();
  assert.equal(await rows.count(), 25);
  await ada.button("Show more").click();
  await rows.nth(26).waitFor();
  assert.equal(await ada.page.locator(".mine bdi").textContent(), name);
  assert.equal(await ada.page.locator("#who").textContent(), name);
  assert.equal(await ada.page.locator("main img, tbody b, nav img").count(), 0);

  await ada.page.getByLabel("Period").selectOption("This week");
  await ada.page.getByLabel("Ranking").selectOption("Mastermind: Easy");
  await Promise.all([
    ada.page.waitForResponse(/around=/),
    ada.page.getByLabel("Around me").check(),
  ]);
  await ada.page.locator(".mine", { hasText: /\d:\d\d\.\d\d/ }).waitFor();
  ada.expectsFailedRequests = true;
  await ada.page.getByLabel("Ranking").selectOption("15-puzzle: Easy");
  await ada.sees("You have no ranked win here yet.");
});

browserTest("a shared replay shows every position that the server did", async (newPlayer) => {
  const [ada, stranger] = [await newPlayer(), await newPlayer({ signedIn: false })];
  const moves = [
    ["reveal", 0, 0],
    ["flag", 1, 0],
    ["chord", 0, 0],
    ["chord", 1, 1],
    ["flag", 5, 3],
    ["reveal", 6, 0],
    ["unflag", 5, 3],
    ["flag", 0, 2],
    ["chord", 0, 1],
    ["chord", 1, 1],
  ].map(([action, row, col]) => ({ action, row, col }));
  let game = await ada.newGame(MINEFIELD);
  const boards = [game.state.board];
  while (game.status !== "lost") {
    game = await ada.move(game, moves[boards.length - 1]);
    boards.push(game.state.board);
  }
  await ada.visit(`#/game/${game.game_key}`);
  await ada.link("Replay").click();
  await stranger.page.goto(await ada.copyWith("Copy link"));
  await stranger.sees("Not solved");
  for (const board of boards.toReversed()) {
    assert.deepEqual(await boardShown(stranger), board);
    await stranger.press("ArrowLeft");
  }
  await stranger.button("Move 1").click();
  await stranger.sees(/Reveal row 1, column 1: forced guess, 14% risk/);
  assert.equal(await stranger.page.locator(".cell.forced_guess").count(), 1);
  await stranger.page.getByLabel("Speed").selectOption("4");
  await stranger.button("Play").click();
  await stranger.cell(1, 2, "exploded").waitFor();

  await ada.button("Play this puzzle").click();
  await ada.button("Hint").waitFor();
  await ada.cell(1, 2).click();
  await ada.sees("You hit a mine");
});

browserTest("the other two games replay too", async (newPlayer) => {
  const ada = await newPlayer();
  const slides = ["right", "right", "down", "down"].map((slide) => ({ slide }));
  const tiles = await ada.move(await ada.newGame(TILES), ...slides);
  await ada.visit(`#/replay/${tiles.game_key}`);
  await ada.button("6, row 2, column 3").waitFor();
  await ada.page.getByRole("slider").fill("1");
  await ada.button("2, row 1, column 3").waitFor();

  const code = await ada.move(await ada.newGame(CODE), { guess: "RBBG" }, { guess: "RGBY" });
  await ada.visit(`#/replay/${code.game_key}`);
  await ada.sees("Mastermind replay");
  await ada.button("Previous move").click();
  await ada.sees("Move 1 of 2. Red, blue, blue, green: 2 exact, 1 near.");
});

browserTest(
  "a daily gives a streak and text to share, and past ones are unranked",
  async (newPlayer) => {
    const ada = await newPlayer();
    await ada.visit("#/daily");
    await ada.button("Play: daily Mastermind").click();
    const { date, ranked } = await ada.game();
    assert.ok(ranked);
    await ada.sees("How to play");
    await ada.press(...(await dailySecret()), "Enter");
    await ada.sees("You won!");
    const won = await ada.game();
    await ada.link("Daily").click();
    await ada.page
      .locator(".game-card.mastermind", { hasText: /Solved in.*Streak1 day/ })
      .waitFor();
    await ada.button("See result: daily Mastermind").click();
    const share = won.share.replace("mastermind", "Mastermind");
    assert.ok((await ada.copyWith("Copy result")).startsWith(share));
    await ada.link("Ranking").click();
    await ada.page.locator("tr.mine").waitFor();
    assert.ok(ada.page.url().includes(`daily-mastermind?period=${date}`));

    await ada.link("Daily").click();
    await ada.page.getByRole("combobox", { name: "Game" }).selectOption("15-puzzle");
    await ada.page.getByLabel("Day").fill("2024-02-29");
    await ada.button("Play that day").click();
    await ada.sees("Daily 2024-02-29");
    await ada.sees(/^Unranked$/);
  },
);

browserTest("the history and the export hold every game, over several pages", async (newPlayer) => {
  const ada = await newPlayer();
  const { points } = await ada.winMastermind();
  const games = 1 + (await ada.fillExportPage(TILES));
  await ada.visit("#/account");
  await ada.page.locator(".figures", { hasText: `Points${points}Played${games}Won1` }).waitFor();
  await ada.button("Show more").click();
  await ada.link("Resume").nth(10).waitFor();
  await ada.page.getByLabel("Games to show").selectOption("Finished");
  await ada.link("Resume").first().waitFor({ state: "detached" });
  await ada.link("Replay").waitFor();

  const exported = await ada.downloadExport();
  assert.equal(exported.name, ada.name);
  assert.equal(new Set(exported.games.map((game) => game.game_key)).size, games);
});

browserTest("the reference lists every operation, down to its nested fields", async (newPlayer) => {
  const ada = await newPlayer({ signedIn: false });
  await ada.visit("#/api");
  await ada.page.getByText("Make moves.").click();
  await ada.sees(/curl -X POST .*\/v1\/games\/GAME_KEY\/moves/);
  await ada.sees("Idempotency-Key");
  await ada.page.getByText("/v1/admin/log", { exact: true }).click();
  await ada.sees(/curl .*\/v1\/admin\/log\s.*Bearer \$OPERATOR_KEY/s);
  const { paths } = await call(null, "GET", "openapi.json");
  assert.equal(
    await ada.page.locator(".operation").count(),
    Object.values(paths).flatMap(Object.keys).length,
  );

  await ada.page.evaluate(async () => {
    while (document.querySelector("details:not([open])")) {
      const shut = [...document.querySelectorAll("details:not([open])")];
      const opened = shut.map((it) => new Promise((done) => it.addEventListener("toggle", done)));
      for (const details of shut) details.open = true;
      await Promise.all(opened);
    }
  });
  const text = await ada.page.locator("main").textContent();
  assert.match(text, /bbbv_per_second/);
  assert.doesNotMatch(text, /undefined|\[object/);
});

browserTest(
  "a small screen keeps a hint's cell and a replay's move in sight",
  async (newPlayer) => {
    const device = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };
    const ada = await newPlayer({ device });
    const inSight = () =>
      ada.page.waitForFunction(() => {
        const target = document.querySelector(".cell.target");
        if (!target) return false;
        const { x, y, width, height } = target.getBoundingClientRect();
        return target.contains(document.elementFromPoint(x + width / 2, y + height / 2));
      });
    const board = [...Array(29).fill(".".repeat(16)), ".*".repeat(8)];
    const game = await ada.play({ kind: "minesweeper", layout: { board, start: [0, 0] } });
    await ada.button("Hint").click();
    await inSight();

    const lastRow = { action: "reveal", row: 29, col: 1 };
    await ada.move(game, { action: "flag", row: 0, col: 0 }, lastRow);
    await ada.visit(`#/replay/${game.game_key}`);
    await ada.button("Previous move").waitFor();
    await inSight();
    await ada.button("Previous move").click();
    await inSight();
  },
);

browserTest("a friend's lobby address and daily replay explain themselves", async (newPlayer) => {
  const [ada, bob] = [await new User().signUp(), await newPlayer()];
  bob.expectsFailedRequests = true;
  await bob.visit(`#/game/${(await ada.newGame(CODE)).game_key}`);
  await bob.button("Join the game").waitFor();
  const daily = await ada.newGame({ kind: "fifteen", daily: true });
  await bob.visit(`#/replay/${daily.game_key}`);
  await bob.sees("opens only for its player");
});

import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { browserTest, loseReply } from "./harness.js";
import { CODE, FLOOD, MINEFIELD, SINGLE_REVEALS, TILES } from "./puzzles.js";
import { watchRequests } from "./traffic.js";

const RETRYING = "Trying again";

browserTest("quick clicks under 200 ms of latency count once each, in order", async (newPlayer) => {
  const ada = await newPlayer();
  const game = await ada.play(MINEFIELD);
  const flagAndUnflag = ["flag", "unflag"].map((action) => ({ action, row: 0, col: 0 }));
  const moves = [...flagAndUnflag, ...SINGLE_REVEALS, FLOOD];
  const boxes = await Promise.all(moves.map(({ row, col }) => ada.cell(row, col).boundingBox()));
  let [underWay, mostUnderWay] = [0, 0];
  await ada.page.route(/moves$/, async (route) => {
    mostUnderWay = Math.max(mostUnderWay, ++underWay);
    await delay(100);
    const response = await route.fetch();
    await delay(100);
    underWay--;
    await route.fulfill({ response });
  });

  // Sent without waiting for each other, so that they are quick on a slow machine too.
  const mouse = await ada.context.newCDPSession(ada.page);
  const events = boxes.flatMap(({ x, y }, at) =>
    ["mousePressed", "mouseReleased"].map((type) => {
      const button = moves[at].action === "reveal" ? "left" : "right";
      return mouse.send("Input.dispatchMouseEvent", {
        type,
        x: x + 9,
        y: y + 9,
        button,
        clickCount: 1,
      });
    }),
  );
  await Promise.all(events);
  await ada.sees("You won!");
  assert.deepEqual(await ada.movesOf(game), moves);
  assert.ok(mostUnderWay <= 4, `${mostUnderWay} at once`);
});

browserTest(
  "a reload resumes the game, with the moves that were on their way",
  async (newPlayer) => {
    const ada = await newPlayer();
    ada.expectsFailedRequests = true;
    await ada.play(TILES);
    await Promise.all([ada.page.waitForResponse(/moves$/), ada.press("ArrowLeft")]);
    await ada.page.reload();
    await ada.button("1, row 1, column 1").waitFor();

    await ada.page.route(/moves$/, loseReply);
    await ada.press("ArrowLeft", "ArrowUp");
    await ada.sees(RETRYING);
    await ada.page.goto("about:blank");
    await ada.page.unrouteAll({ behavior: "ignoreErrors" });
    await ada.page.goBack();
    await ada.button("3, row 1, column 3").waitFor();
    assert.equal((await ada.game()).state.moves, 3);

    await ada.link("Play").click();
    await ada.link(/^15-puzzle · Custom/).click();
    await ada.button("6, row 3, column 3").click();
    await ada.sees("You won!");
  },
);

browserTest("moves made offline arrive when the network is back", async (newPlayer) => {
  const ada = await newPlayer();
  ada.expectsFailedRequests = true;
  const game = await ada.play(TILES);
  await ada.context.setOffline(true);
  await ada.press("ArrowLeft", "ArrowLeft", "ArrowUp", "ArrowUp");
  await ada.sees(RETRYING);
  await ada.button("6, row 2, column 3").waitFor();
  assert.equal((await ada.game()).state.moves, 0);
  await ada.context.setOffline(false);
  await ada.sees("You won!");
  assert.deepEqual(
    (await ada.movesOf(game)).map((move) => move.slide),
    ["right", "right", "down", "down"],
  );
  assert.equal(await ada.page.getByText(RETRYING).count(), 0);
});

browserTest("a lost reply neither doubles a new game nor a guess", async (newPlayer) => {
  const ada = await newPlayer();
  ada.expectsFailedRequests = true;
  await ada.visit();
  await ada.page.route(/games$/, loseReply, { times: 1 });
  await ada.page.route(/moves$/, loseReply, { times: 1 });
  await ada.button("Play easy Mastermind").click();
  await ada.sees("Lobby");
  await ada.press(..."rrgg", "Enter");
  await ada.page.locator(".guesses li:not(.unscored)").waitFor();
  assert.equal((await ada.game()).state.guesses.length, 1);
  assert.equal((await ada.api("GET", "v1/me/games")).games.length, 1);
});

browserTest("a refused move shows why, and the board follows the server", async (newPlayer) => {
  const ada = await newPlayer();
  ada.expectsFailedRequests = true;
  const game = await ada.play(TILES);
  await ada.move(game, { slide: "right" }, { slide: "right" });
  await ada.press("ArrowUp");
  await ada.page.locator(".toast.bad").waitFor();
  await ada.button("2, row 1, column 2").waitFor();
});

browserTest("a screen that could not load offers to try again", async (newPlayer) => {
  const ada = await newPlayer();
  ada.expectsFailedRequests = true;
  await ada.page.route(/v1\/me$/, (route) => route.fulfill({ status: 502, body: "Bad Gateway" }));
  await ada.visit("#/account");
  await ada.sees("The server answered 502.");
  await ada.page.unrouteAll();
  await ada.button("Try again").click();
  await ada.sees("Statistics");
});

browserTest("alone, the page asks only when the countdown ends", async (newPlayer) => {
  const ada = await newPlayer();
  const requestsWithin = await watchRequests(ada);
  await ada.play(CODE);
  await ada.press(..."rrrr", "Enter");
  await ada.page.locator(".guesses li:not(.unscored)").waitFor();
  assert.equal(await requestsWithin(290_000), 0);
  await ada.page.getByRole("timer").filter({ hasText: "0:10" }).waitFor();

  // The server's clock cannot be hurried from here, so its answer is staged.
  const json = { ...(await ada.game()), status: "expired", elapsed_ms: 300_000 };
  await ada.page.route(/v1\/games/, (route) => route.fulfill({ json }));
  assert.equal(await requestsWithin(11_000), 1);
  await ada.sees("Time’s up");
});

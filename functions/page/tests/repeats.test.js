import assert from "node:assert/strict";
import { test } from "node:test";
import { base, browserTest, loseReply, User } from "./harness.js";
import { CODE, TILES } from "./puzzles.js";

const MOVED_ON = "This game moved on in another tab";
const [RIGHT, DOWN] = [{ slide: "right" }, { slide: "down" }];

const source = await (await fetch(`${base}assets/api.js`)).text();
const { Client, MoveQueue } = await import(`data:text/javascript,${encodeURIComponent(source)}`);

/** The body and the Idempotency-Key of each request for moves, as they are made. */
function watchMoves({ page }) {
  const sent = [];
  page.on("request", (request) => {
    if (!request.url().endsWith("/moves")) return;
    sent.push({ ...request.postDataJSON(), key: request.headers()["idempotency-key"] });
  });
  return sent;
}

/** Leaves the page with its moves unconfirmed, and comes back once `meanwhile` is done. */
async function leaveAndReturn(player, meanwhile) {
  await player.sees("Trying again");
  await player.page.goto("about:blank");
  await player.page.unrouteAll({ behavior: "ignoreErrors" });
  await meanwhile();
  await player.page.goBack();
}

/** Opens a game with the batches that an earlier visit left in the tab. */
async function resumeWith(player, { game_key }, batches) {
  await player.visit();
  await player.page.evaluate(
    (item) => sessionStorage.setItem(...item),
    [`puzzlebox.moves.${game_key}`, JSON.stringify(batches)],
  );
  await player.visit(`#/game/${game_key}`);
}

browserTest("a move whose answer was lost counts once, 300 requests later", async (newPlayer) => {
  const ada = await newPlayer();
  ada.expectsFailedRequests = true;
  const game = await ada.play(CODE);
  const sent = watchMoves(ada);
  await ada.page.route(/moves$/, loseReply);
  await ada.press(..."rrrr", "Enter");
  // More requests than a game remembers Idempotency-Keys for.
  await leaveAndReturn(ada, async () => {
    for (const _ of Array(300)) await ada.move(game, { guess: "BBBB" });
  });
  await ada.sees("Secret");
  assert.ok(sent.length > 1);
  for (const it of sent)
    assert.deepEqual(it, { moves: [{ guess: "RRRR" }], after: 0, key: undefined });

  await ada.press(...CODE.layout.secret, "Enter");
  await ada.sees("You won!");
  assert.equal(sent.at(-1).after, 301);
  assert.equal((await ada.movesOf(game)).length, 302);
});

browserTest("the winning move can be repeated too", async (newPlayer) => {
  const ada = await newPlayer();
  ada.expectsFailedRequests = true;
  await ada.play(CODE);
  await ada.page.route(/moves$/, loseReply, { times: 1 });
  const repeat = ada.page.waitForResponse(/moves$/);
  await ada.press(...CODE.layout.secret, "Enter");
  assert.equal((await repeat).status(), 200);
  await ada.sees("You won!");
});

browserTest("a tab that fell behind drops its move, says so and catches up", async (newPlayer) => {
  const ada = await newPlayer();
  ada.expectsFailedRequests = true;
  const game = await ada.play(TILES);
  await ada.button("Hint").click();
  await ada.sees("4 moves to go");
  await ada.move(game, RIGHT, RIGHT);

  // The first is another device's move too. Its answer waits, or it would bring this tab up to date.
  await ada.page.route(/moves$/, (route) => pressed.then(() => route.continue()), { times: 1 });
  const pressed = ada.press("ArrowLeft", "ArrowUp");
  await ada.sees(MOVED_ON);
  await ada.button("2, row 1, column 2").waitFor();
  assert.equal(await ada.button("Play it").count(), 0);
  await ada.press("ArrowUp", "ArrowUp");
  await ada.sees("You won!");
  assert.deepEqual(await ada.movesOf(game), [RIGHT, RIGHT, DOWN, DOWN]);
});

browserTest("a move waits, and says why, while its game cannot be read", async (newPlayer) => {
  const ada = await newPlayer();
  ada.expectsFailedRequests = true;
  await ada.play(TILES);
  const json = { code: "unavailable", message: "this version cannot read that game" };
  await ada.page.route(/moves$/, (route) => route.fulfill({ status: 503, json }));
  await ada.press("ArrowLeft");
  await ada.sees("cannot read that game. Trying again");
  await Promise.all([
    ada.page.waitForResponse((answer) => answer.url().endsWith("/moves") && answer.ok()),
    ada.page.unrouteAll({ behavior: "wait" }),
  ]);
  assert.equal((await ada.game()).moves_made, 1);
});

browserTest("a move that is out of step after a reload is dropped aloud", async (newPlayer) => {
  const ada = await newPlayer();
  ada.expectsFailedRequests = true;
  const game = await ada.play(TILES);
  await ada.page.route(/moves$/, (route) => route.abort());
  await ada.press("ArrowUp");
  await leaveAndReturn(ada, () => ada.move(game, RIGHT));
  await ada.sees(MOVED_ON);
  await ada.button("1, row 1, column 1").waitFor();
  assert.equal((await ada.game()).moves_made, 1);
});

browserTest(
  "batches that were kept without `after` arrive once, by their keys",
  async (newPlayer) => {
    const ada = await newPlayer();
    const game = await ada.newGame(TILES);
    const batches = [
      { id: "applied", moves: [RIGHT] },
      { id: "unsent", moves: [RIGHT, DOWN] },
    ];
    await Object.assign(new Client(base), { key: ada.key }).move(game.game_key, batches[0]);
    const sent = watchMoves(ada);
    await resumeWith(ada, game, batches);
    await ada.button("6, row 3, column 3").click();
    await ada.sees("You won!");
    assert.deepEqual(
      sent.map(({ key, after }) => key ?? after),
      ["applied", "unsent", 3],
    );
    assert.deepEqual(await ada.movesOf(game), [RIGHT, RIGHT, DOWN, DOWN]);
  },
);

browserTest("a move whose outcome is unknown is not repeated", async (newPlayer) => {
  const ada = await newPlayer();
  ada.expectsFailedRequests = true;
  const sent = watchMoves(ada);
  await ada.page.route(/moves$/, async (route) => {
    await route.fetch();
    await route.fulfill({ status: 409, json: { code: "outcome_unknown", message: "unknown" } });
  });
  await resumeWith(ada, await ada.newGame(TILES), [{ id: "old", moves: [RIGHT] }]);
  await ada.sees("Your last move may not have been made.");
  await ada.button("1, row 1, column 1").waitFor();
  assert.equal(sent.length, 1);
});

browserTest("a start and a hint are repeated after too_many_at_once", async (newPlayer) => {
  const ada = await newPlayer();
  ada.expectsFailedRequests = true;
  const json = { code: "too_many_at_once", message: "too many at once" };
  const busy = (route) => route.fulfill({ status: 429, headers: { "Retry-After": "1" }, json });
  for (const path of [/v1\/games$/, /hint$/]) await ada.page.route(path, busy, { times: 1 });
  await ada.visit();
  await ada.button("Play easy 15-puzzle").click();
  await ada.button("Hint").click();
  await ada.button("Take the hint").click();
  await ada.button("Play it").waitFor();
  assert.equal((await ada.api("GET", "v1/me/games")).games.length, 1);
});

for (const follows of [true, false]) {
  test(`a program's queue that ${follows ? "follows" : "does not follow"} its game wins it`, async () => {
    const ada = await new User().signUp();
    const api = Object.assign(new Client(base), { key: ada.key });
    const game = await api.newGame(TILES);
    const queue = new MoveQueue(api, game.game_key);
    if (follows) queue.follow(game);
    queue.push(RIGHT);
    queue.push(RIGHT);
    assert.deepEqual(queue.pending, [RIGHT, RIGHT]);
    await queue.drained;
    queue.push(DOWN);
    assert.equal(queue.batches[0].after, follows ? 2 : undefined);
    await queue.drained;
    assert.equal((await api.move(game.game_key, { id: "last", moves: [DOWN] })).status, "won");
  });
}

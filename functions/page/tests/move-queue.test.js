// The move queue against a real server, over a network whose every step the test chooses.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { Client, MoveQueue } from "../client/src/index.js";
import { base } from "./harness/site.js";
import { User } from "./harness/user.js";
import { STRIPE_REVEALS, STRIPES } from "./puzzles.js";

const [A, B, C, D, E, F] = STRIPE_REVEALS;
const OFF_BOARD = { action: "reveal", row: 50, col: 0 };
const MINE = { action: "reveal", row: 0, col: 0 };
const ada = await new User().signUp();
const api = new Client(base, { key: ada.key });

/** A queue whose requests wait in `sent`, until they `land` on the server and `answer` it. */
async function heldQueue() {
  const game = await api.newGame(STRIPES);
  const [sent, heard] = [[], []];
  const move = (gameKey, batch, control) =>
    new Promise((resolve) => {
      const copy = structuredClone(batch);
      let outcome;
      async function land() {
        outcome = api.move(gameKey, copy);
        await outcome.catch(() => {});
      }
      async function answer() {
        if (!outcome) await land();
        resolve(outcome);
        await setImmediate();
      }
      sent.push({ ...copy, ...control, land, answer });
    });
  const queue = new MoveQueue({ move }, game.game_key);
  queue.follow(game);
  queue.onGame = (now, confirmed) => heard.push([now.moves_made, confirmed, queue.pending]);
  queue.onRefusal = (error, dropped) => heard.push([error.code, dropped]);
  return { game, queue, sent, heard };
}

/** The same, once `A` has been confirmed. */
async function flowingQueue() {
  const held = await heldQueue();
  held.queue.push(A);
  await held.sent.pop().answer();
  held.heard.pop();
  return held;
}

const bodies = (sent) => sent.map(({ after, moves }) => [after, ...moves]);

test("requests overlap after the first answer, up to a limit, and not after a failure", async () => {
  const { queue, sent } = await heldQueue();
  queue.maxInFlight = 2;
  for (const move of [A, B]) queue.push(move);
  assert.deepEqual(bodies(sent), [[0, A]]);
  await sent[0].answer();
  for (const move of [C, D, E]) queue.push(move);
  assert.deepEqual(bodies(sent.slice(1)), [
    [1, B],
    [1, B, C],
  ]);
  await sent[2].answer();
  assert.ok(!sent[1].signal.aborted, "an overtaken request keeps its connection");
  sent[1].onRetry();
  assert.ok(sent[1].signal.aborted, "but it is not repeated");
  sent[3].onRetry();
  queue.push(F);
  assert.deepEqual(bodies(sent.slice(3)), [[3, D, E]]);
});

test("an answer that already holds a pending move is not reported", async () => {
  const { queue, sent, heard } = await flowingQueue();
  for (const move of [B, C]) queue.push(move);
  await sent[1].land();
  await sent[0].answer();
  assert.deepEqual([heard, queue.pending], [[], [B, C]]);
  await sent[1].answer();
  assert.deepEqual(heard, [[3, [B, C], []]]);
});

test("an illegal move takes the later ones with it, and not the one before", async () => {
  const { game, queue, sent, heard } = await flowingQueue();
  for (const move of [B, OFF_BOARD, C]) queue.push(move);
  await sent[2].answer();
  await sent[1].answer();
  queue.push(D);
  assert.deepEqual([heard, sent.length], [[], 3]);
  await sent[0].answer();
  await queue.drained;
  assert.deepEqual(heard, [
    [2, [B], [OFF_BOARD, C, D]],
    ["illegal_move", [OFF_BOARD, C, D]],
  ]);
  assert.equal((await api.game(game.game_key)).moves_made, 2);
});

test("a move from another device is reported, and then the refusal that it causes", async () => {
  const { game, queue, sent, heard } = await flowingQueue();
  for (const move of [B, C]) queue.push(move);
  await ada.move(game, B, F);
  for (const request of sent) await request.answer();
  assert.deepEqual(heard, [
    [3, [B], [C]],
    ["moves_out_of_step", [C]],
  ]);
});

test("the moves after the game's end are dropped without a refusal", async () => {
  const { queue, sent, heard } = await flowingQueue();
  for (const move of [MINE, B]) queue.push(move);
  for (const request of sent) await request.answer();
  await queue.drained;
  assert.deepEqual(heard, [[2, [MINE], []]]);
});

test("a listener that throws is reported as a refusal, and the queue drains", async () => {
  const { queue, sent, heard } = await heldQueue();
  queue.onGame = () => assert.fail("cannot draw");
  for (const move of [A, B]) queue.push(move);
  await sent[0].answer();
  await queue.drained;
  assert.deepEqual(heard, [["ERR_ASSERTION", [B]]]);
});

test("no request holds more moves than the server takes", async () => {
  const { game, queue, sent } = await flowingQueue();
  const flags = Array.from({ length: 1100 }, (_, at) => ({
    ...MINE,
    action: at % 2 ? "unflag" : "flag",
  }));
  queue.push(...flags);
  for (const request of sent) await request.answer();
  assert.deepEqual(
    sent.map(({ moves }) => moves.length),
    [500, 500, 100],
  );
  assert.equal((await api.game(game.game_key)).moves_made, 1101);
});

test("however requests are reordered, repeated and lost, each move counts once, in order", async () => {
  let mostCarried = 0;
  for (let seed = 1; seed <= 12; seed++) {
    let state = seed * 7919;
    const below = (count) => {
      state = (state * 48271) % 2147483647;
      return state % count;
    };
    const { game, queue, sent, heard } = await heldQueue();
    const moves = [...STRIPE_REVEALS.slice(0, 24), MINE];
    const confirmed = [];
    let pushed = 0;
    queue.onGame = (now, more) => {
      confirmed.push(...more);
      heard.push(now.moves_made + queue.pending.length - pushed);
    };
    while (pushed < moves.length || queue.pending.length > 0) {
      // Mostly a recent request, and now and then one from long ago.
      const request = sent.at(-1 - below(Math.min(sent.length, below(8) ? 4 : Infinity) || 1));
      const step = request ? below(10) : 0;
      if (step < 4 && pushed < moves.length) queue.push(moves[pushed++]);
      else if (step < 7) await request.land();
      else if (step < 9) await request.answer();
      else request.onRetry();
    }
    assert.deepEqual(new Set(heard), new Set([0]), `seed ${seed}: the game and the pending moves`);
    assert.deepEqual(confirmed, moves, `seed ${seed}`);
    assert.deepEqual(await ada.movesOf(game), moves, `seed ${seed}`);
    mostCarried = Math.max(mostCarried, ...sent.map((request) => request.moves.length));
  }
  assert.ok(mostCarried > 4);
});

// A Node program in another project, which has installed the client's package.

import assert from "node:assert/strict";
import { Client, Feed, hasCode, isOver, type Kind, type Race } from "puzzlebox-client";
import { WebSocket } from "ws";

const [base, idToken] = process.argv.slice(2);

// Ada has a socket. Bob has none, as on Node 20 without `ws`.
const ada = new Client(base, { WebSocket });
const bob = Object.assign(new Client(base), { WebSocket: undefined });

assert.throws(() => new Client("localhost:8080"), /must begin with http/);
await assert.rejects(new Client(`${base}elsewhere/prod`).ranking("points"), /end it with \//);

const guest = await ada.signUp("Ada in Node");
const session = await ada.signIn(idToken, { guestKey: guest.user_key });
assert.equal(session.player_id, guest.player_id);
ada.key = session.user_key;

bob.key = (await bob.signUp("Bob in Node")).user_key;
assert.equal((await bob.signIn(idToken, { guestKey: bob.key })).player_id, guest.player_id);
await assert.rejects(bob.signUp("Ada in Node"), (error) => hasCode(error, "name_taken"));

const mines = await ada.newGame({ kind: "minesweeper", preset: "beginner" });
const opened = await ada.play(mines, [{ action: "reveal", row: 4, col: 4 }]);
assert.equal((await ada.game(opened)).state.board.length, opened.state.rows);

const code = await ada.newGame({ kind: "mastermind", layout: { secret: "RGBY" } });
const versions = new Promise<number>((resolve, onFailure) => {
  const feed = new Feed(ada, {
    topic: { game_key: code.game_key },
    refresh: async () => (await ada.changed(code)) !== null,
    onState: (state) => state === "live" && bob.join(code.game_key),
    onMessage(push) {
      feed.stop();
      if ("version" in push) resolve(push.version);
    },
    onFailure,
  });
});
assert.equal(await versions, 1);
assert.ok(isOver(await ada.play(code, [{ guess: "RGBY" }])));
assert.equal((await ada.replay(code)).layout.secret, "RGBY");

const tiles = [
  [1, 2, 3],
  [4, 5, 6],
  [0, 7, 8],
];
const hint = await ada.hint(await ada.newGame({ kind: "fifteen", layout: { tiles } }));

async function runIn(api: Client, race: Race) {
  const live = api.followRace(race);
  const { game_key } = await live.until((now) => now.game_key);
  assert.ok(game_key);
  const game = await api.game(game_key);
  assert.ok(game.kind === "fifteen");
  const queue = api.moveQueue(game);
  for (const slide of hint.solution) queue.push({ slide });
  const { standings } = await live.until((now) => now.status === "finished");
  const { connection } = live;
  live.stop();
  await assert.rejects(
    live.until((now) => now.rematch),
    (error) => hasCode(error, "stopped"),
  );
  return [connection, ...standings.map((racer) => racer.status)];
}

const race = await ada.newRace({ kind: "fifteen", layout: { tiles } });
const results = Promise.all([runIn(ada, race), runIn(bob, await bob.joinRace(race.race_key))]);
await ada.startRace(race.race_key);
assert.deepEqual(await results, [
  ["live", "won", "won"],
  ["polling", "won", "won"],
]);
console.log("played");

/** Never called. Each marked line must fail to compile. */
export async function slips(error: unknown, kind: Kind) {
  // @ts-expect-error
  await ada.newGame({ kind: "minesweper" });
  // @ts-expect-error
  await ada.newGame({ kind: "fifteen", preset: "expert" });
  // @ts-expect-error
  await ada.play(mines, [{ action: "clik", row: 0, col: 0 }]);
  // @ts-expect-error
  ada.moveQueue(code).push({ slide: "up" });
  // @ts-expect-error
  hasCode(error, "name_takn");
  // @ts-expect-error
  console.log(mines.state.tiles, kind);
  // @ts-expect-error
  console.log((await ada.hint(mines)).solution);
}

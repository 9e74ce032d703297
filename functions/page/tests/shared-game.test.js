// A game that friends join and play on one secret.

import assert from "node:assert/strict";
import { browserTest } from "./harness.js";
import { CODE, MINEFIELD } from "./puzzles.js";
import { isInView, newUser, SMALL_PHONE } from "./racers.js";
import { tapSockets, until, watchRequests } from "./traffic.js";

const WINNING = { guess: CODE.layout.secret };
const join = (user, { game_key }) => user.api("POST", `v1/games/${game_key}/players`);

browserTest(
  "both press Play again and meet in one lobby, which Options cannot split",
  async (newPlayer) => {
    const [ada, bob] = [await newPlayer(), await newPlayer()];
    const game = await ada.play(CODE);
    await bob.visit(`#/join/${game.game_key}`);
    await bob.sees(`${ada.name} has challenged you`);
    await bob.audit();
    await bob.button("Join the game").click();
    await bob.sees("Lobby");
    await bob.move(game, WINNING);
    await ada.button("Play again").click();
    await bob.sees("A rematch is waiting.");
    await bob.button("Play again").click();
    await Promise.all([ada.sees("Lobby"), bob.sees("Lobby")]);
    await ada.page.locator(".players li", { hasText: bob.name }).waitFor();
    assert.equal(ada.page.url(), bob.page.url());
    assert.ok(await ada.button("Options").isHidden());
  },
);

browserTest("after a long wait in the lobby, a start and a win show at once", async (newPlayer) => {
  const [ada, bob] = [await newPlayer(), await newUser()];
  const [line, requestsWithin] = [await tapSockets(ada), await watchRequests(ada)];
  const game = await ada.play(CODE);
  await line.connected();
  await requestsWithin(400_000);
  // The page's clock is stopped, so only a push can bring what follows.
  await join(bob, game);
  await ada.page.locator(".players li", { hasText: bob.name }).waitFor();
  await bob.move(game, { guess: "RRRR" });
  await ada.wasTold("A rival has started the clock");
  await bob.move(game, WINNING);
  await ada.sees(`${bob.name} won`);
});

browserTest(
  "a rival's hint is said to cost the points, and leaving is asked about",
  async (newPlayer) => {
    const [ada, bob] = [await newPlayer(), await newUser()];
    const game = await ada.play({ kind: "mastermind", preset: "easy" });
    await ada.copyWith("Copy invite link");
    await ada.button("Options").click();
    await ada.sees("The link that you copied leads to this game.");
    await ada.button("Cancel").click();
    await join(bob, game);
    await bob.move(game, { guess: "RRGG" });
    await bob.api("POST", `v1/games/${game.game_key}/hint`);
    await ada.wasTold("A rival took a hint");
    await ada.page.reload();
    await ada.sees("unranked for everyone in it");

    await ada.press("F2");
    await ada.sees("The others stay in this one");
    await ada.button("Cancel").click();
    assert.equal((await ada.game()).game_key, game.game_key);
    await ada.button("New game").click();
    await ada.button("Leave").click();
    await ada.sees("Friends can join until");
    await ada.page.waitForURL((url) => !url.hash.includes(game.game_key));
  },
);

browserTest(
  "a late, finished or cut-off invitation says so before any sign-up",
  async (newPlayer) => {
    const [host, eve] = [await newUser(), await newPlayer({ signedIn: false })];
    eve.expectsFailedRequests = true;
    const game = await host.newGame(CODE);
    await host.move(game, { guess: "RRRR" });
    await eve.visit(`#/join/${game.game_key}`);
    await Promise.all([eve.sees("This game has started"), eve.sees(`${host.name} invited you`)]);
    await host.move(game, WINNING);
    await eve.page.reload();
    await Promise.all([eve.sees("This game is over"), eve.button("Start your own").waitFor()]);
    for (const key of [game.game_key.slice(0, 9), "", (await host.newGame(MINEFIELD)).game_key]) {
      await eve.visit("#/");
      await eve.visit(`#/join/${key}`);
      await Promise.all([eve.sees("No game at this link"), eve.link("Start a race").waitFor()]);
    }
  },
);

browserTest("on a phone the rivals and Guess stay in view", async (newPlayer) => {
  const [ada, bob] = [await newPlayer({ device: SMALL_PHONE }), await newUser()];
  const game = await ada.play(CODE);
  await join(bob, game);
  await ada.move(game, ...Array(12).fill({ guess: "RRRR" }));
  await bob.move(game, { guess: "BBBB" });
  const rival = ada.page.locator(".strip > div", { hasText: `${bob.name}1 guess` });
  // Each push draws the bars anew, so one look may find a bar that has just been replaced.
  await until(() => isInView(rival));
  await until(() => isInView(ada.button("Guess")));
  await ada.audit();
});

// Public profiles, and the links to them and to replays.

import assert from "node:assert/strict";
import { browserTest, editAnswers, User } from "./harness.js";

const ODD_NAMES = {
  markup: "<img src=x onerror=f()>",
  Hebrew: "שלום 12!",
  "Persian, with a non-joiner": "علی\u200cرضا ۱۲",
  "emoji with joiners, over 40 UTF-16 units": "👩‍👩‍👧".repeat(8),
  "a URL's own signs": "100% a?b#c&d=%41+",
};

const replayLinks = ({ page }) => page.getByRole("link", { name: /^Replay of/ });

async function assertOpensReplay(player, link, game) {
  await link.click();
  await player.sees("Mastermind replay");
  assert.ok(player.page.url().endsWith(game.game_key));
}

for (const [sort, name] of Object.entries(ODD_NAMES)) {
  browserTest(`a name goes from sign-up to ranking to profile: ${sort}`, async (newPlayer) => {
    const ada = await newPlayer({ signedIn: false });
    await ada.visit("#/account");
    await ada.button("Pick a name").click();
    await ada.page.keyboard.insertText(name);
    await ada.press("Enter");
    await ada.sees("Your data");
    await ada.readKey();
    const { points } = await ada.winMastermind();
    await ada.visit("#/rankings/points?around=me&fair=false");
    await ada.page.locator(".mine a").click();
    await ada.sees("Your profile");
    const link = await ada.copyWith("Copy link");

    const { page } = await newPlayer({ signedIn: false });
    await page.goto(link);
    await page.locator(".figures", { hasText: `Points${points}Played1Won1` }).waitFor();
    assert.equal(await page.locator("h1 bdi").textContent(), name);
    assert.equal(await page.title(), `\u2068${name}\u2069 · Puzzlebox`);
    assert.equal(await page.locator("main img").count(), 0);
  });
}

browserTest("an old account named with dots has a profile, of points only", async (newPlayer) => {
  const stranger = await newPlayer({ signedIn: false });
  // No new account can have such a name, so the answer is staged.
  await stranger.page.route(/v1\/users\/./, (route) => {
    const name = decodeURIComponent(route.request().url().split("/").at(-1)).trim();
    const json = { name, player_id: "old", points: 70, stats: [], streaks: [], partial: true };
    return route.fulfill({ json });
  });
  for (const name of [".", ".."]) {
    await stranger.visit(`#/players/${name}`);
    await stranger.page.getByRole("heading", { name, exact: true }).waitFor();
    await stranger.sees("This is an older account");
    assert.equal(await stranger.page.locator(".figures").textContent(), "Points70");
  }
  // The page keeps the dots in the URL with a space, and counts on the server to trim it.
  const ada = await new User().signUp();
  assert.equal((await ada.api("GET", `v1/users/${ada.name}%20`)).name, ada.name);
});

browserTest("a name that is nobody's gets a friendly page", async (newPlayer) => {
  const stranger = await newPlayer({ signedIn: false });
  stranger.expectsFailedRequests = true;
  for (const name of ["Nobody", "50%", "..", "a%2Fb", "x".repeat(99)]) {
    await stranger.visit(`#/players/${name}`);
    await stranger.sees(`Nobody is called “${name.replace("%2F", "/")}”.`);
  }
  await stranger.audit();
  await stranger.visit("#/players");
  await stranger.sees("This address names nobody.");
  await stranger.link("See the rankings").click();
  await stranger.sees("Ties go to");
});

browserTest("a best time leads to its replay, wherever it is shown", async (newPlayer) => {
  const [ada, stranger] = [await newPlayer(), await newPlayer({ signedIn: false })];
  const game = await ada.winMastermind();
  await ada.visit("#/account");
  await assertOpensReplay(ada, replayLinks(ada), game);
  await ada.page.goBack();
  await ada.link("Public profile").click();
  await ada.sees("Your profile, which anyone can see.");

  await stranger.page.goto(ada.page.url());
  await assertOpensReplay(stranger, replayLinks(stranger), game);
  await stranger.visit("#/rankings/mastermind-easy?fair=false");
  const row = stranger.page.getByRole("row").filter({ has: stranger.link(ada.name) });
  await assertOpensReplay(stranger, row.getByRole("link", { name: /^Replay of/ }), game);
});

browserTest("an old best time, which has no game, is no link", async (newPlayer) => {
  const ada = await newPlayer();
  await ada.winMastermind();
  await editAnswers(ada, /v1\/(users|rankings)\//, (answer) => {
    for (const stat of answer.stats ?? []) stat.game_key = null;
    for (const entry of answer.entries ?? []) delete entry.game_key;
    return answer;
  });
  await ada.visit("#/rankings/mastermind-easy?fair=false");
  await ada.sees("(you)");
  assert.equal(await replayLinks(ada).count(), 0);
  await ada.page.locator(".mine a").click();
  await ada.sees("Your profile");
  await ada.page.getByRole("cell", { name: /^\d:\d\d\.\d\d$/ }).waitFor();
  assert.equal(await replayLinks(ada).count(), 0);
});

browserTest(
  "today's daily shows its replay to its player, and others why not",
  async (newPlayer) => {
    const [ada, bob, stranger] = [
      await newPlayer(),
      await newPlayer(),
      await newPlayer({ signedIn: false }),
    ];
    const game = await ada.winDaily();
    const ranking = `#/rankings/daily-mastermind?period=${game.date}&fair=false`;
    await ada.visit(ranking);
    await assertOpensReplay(ada, replayLinks(ada), game);

    for (const other of [bob, stranger]) {
      other.expectsFailedRequests = true;
      await other.visit(ranking);
      await other.sees("replays of today’s daily open when the day ends");
      assert.equal(await replayLinks(other).count(), 0);
      await other.link(ada.name).click();
      await replayLinks(other).click();
      await other.sees("This replay is private for now");
    }
    await stranger.audit();
    await stranger.button("Sign in with a key").click();
    await stranger.page.keyboard.type(`${ada.key}\n`);
    await stranger.sees("Mastermind replay");

    // The server's day cannot be ended from here, so only its word for today is changed.
    const tomorrow = new Date(Date.parse(game.date) + 36 * 3_600_000).toISOString().slice(0, 10);
    await editAnswers(bob, /v1\/rankings\/.*limit=1$/, (page) => ({ ...page, period: tomorrow }));
    await bob.visit(ranking);
    await replayLinks(bob).waitFor();
  },
);

browserTest("a wrong replay link does not blame a daily", async (newPlayer) => {
  const ada = await newPlayer();
  ada.expectsFailedRequests = true;
  for (const key of [crypto.randomUUID(), "cut-off", ""]) {
    await ada.page.goto("about:blank");
    await ada.visit(`#/replay/${key}`);
    await ada.sees("No replay to show");
    assert.doesNotMatch(await ada.page.locator("main").textContent(), /daily/);
  }
});

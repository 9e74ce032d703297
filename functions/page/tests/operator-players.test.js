// Finding a player on the operator's screen, and acting on their account.

import assert from "node:assert/strict";
import { browserTest, call, loseReply, statusOf, User } from "./harness.js";
import { accountPath, admin, openAsOperator, ruledWin } from "./operator.js";
import { TILES } from "./puzzles.js";

const openAccount = (newPlayer, { name }) =>
  openAsOperator(newPlayer, `#/operator/players?name=${encodeURIComponent(name)}`);

/** Each of `answers` handles one request with `method`; the later ones go through. */
const answer = ({ page }, method, ...answers) =>
  page.route(/v1\/admin\/users\//, (route) =>
    route.request().method() === method && answers.length
      ? answers.shift()(route)
      : route.fallback(),
  );

const unfinished = (code) => (route) =>
  route.fulfill({ status: 503, json: { code, message: code } });

browserTest("a search shows the account, with all its games and verdicts", async (newPlayer) => {
  const ada = await new User().signUp("<b>100% a?b#c&d");
  await ruledWin(ada, "unfair");
  for (const _ of Array(25)) await ada.newGame(TILES);
  const owner = await openAsOperator(newPlayer, "#/operator/players");
  await owner.page.keyboard.type("No/body\n");
  await owner.sees("Nobody is called “No/body”.");
  await owner.page.getByRole("searchbox").fill(ada.name.toUpperCase());
  await owner.press("Enter");
  await owner.page.getByRole("heading", { name: ada.name, exact: true }).waitFor();
  await owner.button("Show more").click();
  await owner.sees(/^Unfair$/);
});

browserTest("a ban goes on through a 503, is lifted, and both are logged", async (newPlayer) => {
  const ada = await new User().signUp();
  const owner = await openAccount(newPlayer, ada);
  await answer(owner, "PATCH", unfinished("action_unfinished"));
  await owner.button("Ban").click();
  await owner.page.keyboard.type("Rude <b>words</b>\n");
  await owner.sees(/Banned since .* Reason: Rude <b>words<\/b>/);
  assert.equal(await statusOf(ada.key), 403);

  await owner.button("Lift the ban").click();
  await owner.button("Lift it").click();
  await owner.button("Ban").waitFor();
  assert.equal(await statusOf(ada.key), 200);
  await owner.link("Log").click();
  await owner.sees("Lifted the ban");
  const deeds = await owner.page.locator("tbody td:first-child").allTextContents();
  assert.deepEqual(deeds.slice(0, 2), [
    `Lifted the ban on ${ada.name}`,
    `Banned ${ada.name}Reason: Rude <b>words</b>`,
  ]);
});

browserTest("a rename shows a refusal, and outlasts a lost answer", async (newPlayer) => {
  const [ada, bob] = [await new User().signUp(), await new User().signUp()];
  const owner = await openAccount(newPlayer, ada);
  await owner.button("Rename").click();
  await owner.page.keyboard.type(`${bob.name}\n`);
  await owner.page.locator("input[aria-invalid]").fill("Polite");
  await answer(owner, "PATCH", loseReply);
  await owner.press("Enter");
  await owner.page.getByRole("heading", { name: "Polite" }).waitFor();
  assert.equal((await ada.api("GET", "v1/me")).name, "Polite");
  await owner.link("Log").click();
  await owner.sees(`Renamed ${ada.name} to Polite`);
});

browserTest("a new key is made once, though its answer is lost", async (newPlayer) => {
  const ada = await new User().signUp();
  const owner = await openAccount(newPlayer, ada);
  await answer(owner, "POST", loseReply);
  await owner.button("New key").click();
  await owner.button("Make the key").click();
  const { keys, http } = await call(await owner.copyWith("Copy key"), "GET", "v1/me/keys");
  assert.deepEqual([http, keys.length], [200, 2]);
  await owner.button("Done").click();
  await owner.page.locator(".ways-in li").nth(1).waitFor();
});

browserTest("a deletion needs its word, and is repeated until it ends", async (newPlayer) => {
  const ada = await new User().signUp();
  const owner = await openAccount(newPlayer, ada);
  const word = owner.page.getByLabel("to confirm");
  await owner.button("Delete").click();
  await word.fill("no");
  await owner.press("Enter");
  await owner.sees("Type “delete” to go on.");
  assert.equal(await statusOf(ada.key), 200);

  await answer(owner, "DELETE", unfinished("deletion_unfinished"), loseReply);
  await word.fill("delete");
  await owner.press("Enter");
  await owner.wasTold("The account is deleted.");
  assert.equal(await statusOf(ada.key), 401);
  await owner.link("Log").click();
  await owner.sees("Deleted an account");
});

browserTest("an action spares whoever has since taken the name", async (newPlayer) => {
  const ada = await new User().signUp();
  const owner = await openAccount(newPlayer, ada);
  await ada.api("PATCH", "v1/me", { name: "Moved on" });
  const heir = await new User().signUp(ada.name);
  await owner.button("Ban").click();
  await owner.button("Ban the player").click();
  await owner.sees("This player has changed their name or left, so nothing was done.");
  assert.equal((await admin("GET", accountPath(heir))).banned, false);
});

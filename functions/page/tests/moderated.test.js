// What a player sees of a ban, and of a blocked word.

import assert from "node:assert/strict";
import { browserTest, call, PHONE, statusOf } from "./harness.js";
import { accountPath, admin } from "./operator.js";

const REASON = "Sold <b>wins</b>";

function ban(player) {
  player.expectsFailedRequests = true;
  return admin("PATCH", accountPath(player), { banned: true, reason: REASON });
}

browserTest("a banned player is told why, and keeps their key for later", async (newPlayer) => {
  const ada = await newPlayer({ device: PHONE });
  const game = await ada.winMastermind();
  await ban(ada);
  await ada.visit();
  await ada.button("Play beginner Minesweeper").click();
  await ada.sees("Your account is banned");
  await ada.sees(REASON);
  await ada.audit();
  assert.equal(await ada.copyWith("Copy key"), ada.key);
  await ada.visit("#/rankings/points?around=me");
  await ada.sees("You have no fair win here yet.");
  await ada.link("Daily").click();
  await ada.sees(REASON);

  await admin("PATCH", accountPath(ada), { banned: false });
  await ada.visit(`#/game/${game.game_key}`);
  await ada.sees("You won!");
});

browserTest("a banned player signs in, exports and deletes their account", async (newPlayer) => {
  const ada = await newPlayer({ signedIn: false });
  await ada.signUp();
  await ban(ada);
  await ada.visit("#/account");
  await ada.button("Sign in with a key").click();
  await ada.page.keyboard.type(`${ada.key}\n`);
  await ada.sees(REASON);
  const exported = await ada.downloadExport();
  assert.deepEqual([exported.name, exported.ban.reason], [ada.name, REASON]);

  await ada.button("Delete account").click();
  await ada.page.keyboard.type("delete\n");
  await ada.wasTold("Your account is deleted.");
  assert.equal(await statusOf(ada.key), 401);
});

browserTest("a blocked name is refused at its field, new or changed", async (newPlayer) => {
  await admin("PUT", "blocked-names", { words: ["admin"] });
  const { code, message } = await call(null, "POST", "v1/users", { name: "The Admin" });
  assert.equal(code, "name_blocked");
  const ada = await newPlayer({ signedIn: false });
  ada.expectsFailedRequests = true;
  const refusal = ada.page.locator(".field:has(input[aria-invalid]:focus) + [role=alert]");

  await ada.visit("#/account");
  await ada.button("Pick a name").click();
  await ada.page.getByRole("textbox").fill("The Admin");
  await ada.button("Let’s play").click();
  await refusal.filter({ hasText: message }).waitFor();
  await ada.audit();
  await ada.page.getByRole("textbox").fill("The Player");
  assert.equal(await refusal.count(), 0);
  await ada.press("Enter");

  await ada.button("Change name").click();
  await ada.page.keyboard.type("The Admin\n");
  await refusal.filter({ hasText: message }).waitFor();
});

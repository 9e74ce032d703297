// Changing a name, here or on another device.

import assert from "node:assert/strict";
import { base, browserTest, holdRequest, User } from "./harness.js";
import { CODE } from "./puzzles.js";

const ME = /v1\/me$/;

async function renameTo(player, name) {
  await player.page.getByLabel("New name").fill(name);
  await player.button("Rename").click();
}

async function openRenaming(newPlayer) {
  const player = await newPlayer();
  player.expectsFailedRequests = true;
  await player.visit("#/account");
  await player.button("Change name").click();
  return player;
}

const isKnownAs = ({ page }, name) =>
  page.locator("#who").getByText(name, { exact: true }).waitFor();

/** The PATCH requests that the page makes from now on. */
function watchRenames({ page }) {
  const requests = [];
  page.on("request", (request) => request.method() === "PATCH" && requests.push(request));
  return requests;
}

browserTest("a rename refuses a taken or bad name, and takes a long one", async (newPlayer) => {
  const rival = await new User().signUp();
  const ada = await openRenaming(newPlayer);
  await renameTo(ada, rival.name);
  await ada.page.locator(".problem", { hasText: /taken|already/ }).waitFor();
  await renameTo(ada, "a/b");
  await ada.page.locator(".problem", { hasText: /^Name .*\// }).waitFor();

  const name = "🎲".repeat(40);
  await renameTo(ada, name);
  await ada.page.getByRole("heading", { name }).waitFor();
  await isKnownAs(ada, name);
  assert.equal((await ada.api("GET", "v1/me")).name, name);
  assert.equal(await ada.button("Finish renaming").count(), 0);
});

browserTest("a second rename in a day says when, and is not retried", async (newPlayer) => {
  const ada = await openRenaming(newPlayer);
  await renameTo(ada, "Once");
  await ada.page.getByRole("heading", { name: "Once" }).waitFor();
  await ada.button("Change name").click();
  await ada.sees("Yours can again on");
  const renames = watchRenames(ada);
  await renameTo(ada, "Twice");
  await ada.page.locator(".problem", { hasText: /Yours can again on \w+ \d+, \d{4}/ }).waitFor();
  assert.equal(renames.length, 1);
});

browserTest("a rename goes on through a 503", async (newPlayer) => {
  const ada = await openRenaming(newPlayer);
  const json = { code: "rename_unfinished", message: "again" };
  await ada.page.route(ME, (route) => route.fulfill({ status: 503, json }), { times: 1 });
  const renames = watchRenames(ada);
  await ada.stopClock();
  await renameTo(ada, "Patient");
  await ada.sees("Still working");
  await ada.page.clock.resume();
  await isKnownAs(ada, "Patient");
  assert.equal(renames.length, 2);
});

browserTest("a rename that was cancelled too late can be finished", async (newPlayer) => {
  const ada = await openRenaming(newPlayer);
  const request = await holdRequest(ada, "PATCH", ME);
  await renameTo(ada, "Halfway");
  await request.land();
  await ada.button("Cancel").click();
  await isKnownAs(ada, "Halfway");
  await ada.sees("Your rename was interrupted");
  await ada.page.reload();
  const renames = watchRenames(ada);
  await ada.button("Finish renaming").click();
  await ada.button("Finish renaming").waitFor({ state: "detached" });
  assert.deepEqual(
    renames.map((it) => it.postDataJSON()),
    [{ name: "Halfway" }],
  );
});

browserTest("a rename elsewhere is learnt on the next visit, by every tab", async (newPlayer) => {
  const ada = await newPlayer();
  const otherTab = { page: await ada.context.newPage() };
  await Promise.all([otherTab.page.waitForResponse(ME), otherTab.page.goto(base)]);
  await ada.api("PATCH", "v1/me", { name: "Elsewhere" });
  await ada.visit();
  await isKnownAs(ada, "Elsewhere");
  await isKnownAs(otherTab, "Elsewhere");
});

browserTest("“around me” is not whoever took my old name", async (newPlayer) => {
  const ada = await newPlayer();
  await ada.winMastermind();
  await ada.visit("#/account");
  await ada.sees("Your data");
  await ada.api("PATCH", "v1/me", { name: "Moved on" });
  await (await new User().signUp(ada.name)).winMastermind();
  await ada.visit("#/rankings/points?around=me&fair=false");
  await ada.link(ada.name).waitFor();
  assert.deepEqual(await ada.page.locator(".mine bdi").allTextContents(), ["Moved on"]);
  await isKnownAs(ada, "Moved on");
});

browserTest("a lobby follows a rename on another device", async (newPlayer) => {
  const ada = await newPlayer();
  await Promise.all([ada.page.waitForResponse(ME), ada.play(CODE)]);
  await ada.api("PATCH", "v1/me", { name: "In the lobby" });
  await ada.sees("In the lobby (you)");
});

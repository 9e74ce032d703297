// However a dialog is closed, its request stops, and the player hears if that came too late.

import assert from "node:assert/strict";
import { browserTest, holdRequest, User } from "./harness.js";
import { openAsOperator } from "./operator.js";
import { TILES } from "./puzzles.js";
import { boardShows, gather, giveUp, joinRace, openRace, startRace } from "./racers.js";

const WAYS_OUT = {
  Cancel: (player) => player.button("Cancel").click(),
  Escape: (player) => player.press("Escape"),
  Back: (player) => player.page.goBack(),
};

async function openOptions(newPlayer) {
  const player = await newPlayer();
  player.expectsFailedRequests = true;
  await player.visit("#/daily");
  await player.link("Play").click();
  await player.button("15-puzzle options").click();
  return player;
}

for (const [way, leave] of Object.entries(WAYS_OUT)) {
  browserTest(`${way} stops Options, and says that the game may exist`, async (newPlayer) => {
    const ada = await openOptions(newPlayer);
    const request = await holdRequest(ada, "POST", /v1\/games$/);
    await ada.button("Start").click();
    await request.land();
    await ada.page.mouse.click(5, 5);
    assert.ok(await ada.page.getByRole("dialog").isVisible());
    await leave(ada);
    await ada.sees("The game may have been started.");
    await ada.dialogCloses();
    assert.doesNotMatch(ada.page.url(), /#\/game/);
  });
}

browserTest("Options cancelled offline starts no game later", async (newPlayer) => {
  const ada = await openOptions(newPlayer);
  await ada.stopClock();
  await ada.context.setOffline(true);
  await ada.button("Start").click();
  await ada.sees("Trying again");
  await ada.button("Cancel").click();
  await ada.dialogCloses();
  assert.equal(await ada.page.getByText("Trying again").count(), 0);

  await ada.context.setOffline(false);
  await ada.page.clock.fastForward(60_000);
  await ada.visit("#/account");
  await ada.sees("No games here yet.");
});

browserTest("a sign-up cancelled offline takes no name later", async (newPlayer) => {
  const ada = await newPlayer({ signedIn: false });
  ada.expectsFailedRequests = true;
  await ada.visit("#/account");
  await ada.button("Pick a name").click();
  await ada.stopClock();
  await ada.context.setOffline(true);
  await ada.page.keyboard.type("Withdrawn\n");
  await ada.sees("Trying again");
  await ada.button("Cancel").click();
  await ada.dialogCloses();
  assert.equal(await ada.page.getByText("Trying again").count(), 0);

  await ada.context.setOffline(false);
  await ada.page.clock.fastForward(60_000);
  await ada.visit("#/players/Withdrawn");
  await ada.sees("No such player");
  assert.equal(await ada.stored(), null);
});

browserTest("a cancelled sign-in signs nobody in, and leaves no doubt", async (newPlayer) => {
  const [ada, browser] = [await new User().signUp(), await newPlayer({ signedIn: false })];
  await browser.visit("#/account");
  const request = await holdRequest(browser, "GET", /v1\/me$/);
  await browser.button("Sign in with a key").click();
  await browser.page.keyboard.type(`${ada.key}\n`);
  await request.reached;
  await browser.button("Cancel").click();
  await browser.dialogCloses();
  assert.equal(await browser.stored(), null);
  assert.equal(await browser.page.locator(".toast").count(), 0);
});

const inAnHour = () => new Date(Date.now() + 3_600_000);

/** Each opens a dialog, and gives its player, its button, the request that makes, and the doubt. */
const DIALOGS = {
  async "a new race"(newPlayer) {
    const ada = await newPlayer();
    await ada.visit();
    await ada.link("Race friends").click();
    await ada.button("New race of 15-puzzle").click();
    return [ada, "Create", ["POST", /v1\/races$/], "Nobody has its link"];
  },
  async "giving up"(newPlayer) {
    const ada = await newPlayer();
    const race = await gather({ ...TILES, mode: "open", closes_at: inAnHour() }, ada);
    await joinRace(ada, race);
    await ada.visit();
    await openRace(ada, race);
    await ada.button("Give up").click();
    return [ada, "Give up", ["DELETE", /players$/], "It may have been done"];
  },
  async "deleting a group"(newPlayer) {
    const ada = await newPlayer();
    const { group_key } = await ada.api("POST", "v1/groups", { name: "Club" });
    await ada.visit();
    await ada.visit(`#/group/${group_key}`);
    await ada.button("Delete the group").click();
    return [ada, "Delete", ["DELETE", /v1\/groups/], "It may have been done"];
  },
  async "a ban"(newPlayer) {
    const { name } = await new User().signUp();
    const owner = await openAsOperator(newPlayer, "#/operator");
    await owner.visit(`#/operator/players?name=${name}`);
    await owner.button("Ban").click();
    await owner.page.locator("dialog input").fill("Spam");
    return [owner, "Ban", ["PATCH", /v1\/admin\/users/], "Stopped before the server answered. "];
  },
};

for (const [what, open] of Object.entries(DIALOGS)) {
  browserTest(
    `every way out stops ${what}, and says that it may be too late`,
    async (newPlayer) => {
      for (const leave of Object.values(WAYS_OUT)) {
        const [player, accept, [method, path], doubt] = await open(newPlayer);
        player.expectsFailedRequests = true;
        const request = await holdRequest(player, method, path);
        await player.page.locator("dialog").getByRole("button", { name: accept }).click();
        await request.reached;
        await leave(player);
        await player.page.locator(".toast.bad", { hasText: doubt }).waitFor();
        await player.dialogCloses();
      }
    },
  );
}

browserTest(
  "giving up is in no doubt when the race's end outruns its answer",
  async (newPlayer) => {
    const [ada, bob] = [await newPlayer(), await new User().signUp()];
    const race = await gather(TILES, ada, bob);
    await startRace(ada, race);
    await openRace(ada, race);
    await boardShows(ada);
    await giveUp(bob, race);
    const request = await holdRequest(ada, "DELETE", /players$/);
    await ada.button("Give up").click();
    await ada.page.locator("dialog").getByRole("button", { name: "Give up" }).click();
    await request.land();
    await ada.sees("This race is over");
    await ada.dialogCloses();
    assert.equal(await ada.page.locator(".toast.bad").count(), 0);
  },
);

browserTest("no sign-in can begin beside a sign-up that is on its way", async (newPlayer) => {
  const ada = await newPlayer({ signedIn: false });
  await ada.visit("#/account");
  const request = await holdRequest(ada, "POST", /v1\/users$/);
  await ada.button("Pick a name").click();
  await ada.page.keyboard.type("Patient\n");
  await request.reached;
  await ada.button("I already have a key").click();
  assert.equal(await ada.page.locator("dialog").count(), 1);
});

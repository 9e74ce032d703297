import assert from "node:assert/strict";
import { browserTest } from "./harness.js";
import { MINEFIELD, TILES } from "./puzzles.js";
import {
  boardShows,
  gather,
  giveUp,
  isInView,
  joinRace,
  moveIn,
  newUser,
  openRace,
  racePath,
  SLIDE_KEYS,
  SLIDES,
  SMALL_PHONE,
  seesRacer,
  startRace,
} from "./racers.js";
import { tapSockets, until } from "./traffic.js";

browserTest(
  "three browsers race, one loses its socket, and all meet in a rematch",
  async (newPlayer) => {
    const [ada, bob] = [await newPlayer({ name: "Ada" }), await newPlayer({ name: "<b>Bob&amp;" })];
    const cy = await newPlayer({ signedIn: false, device: SMALL_PHONE });
    const line = await tapSockets(bob);
    const race = await gather(TILES, ada);
    await openRace(ada, race);
    await ada.sees("A race needs a second player.");
    const link = await ada.copyWith("Copy invite link");

    await cy.page.goto(link);
    await cy.sees("Ada challenges you");
    await cy.audit();
    await cy.button("Join the race").tap();
    await cy.page.keyboard.type("Cy\n");
    await cy.sees("Ada will start the race.");
    cy.name = "Cy";
    await bob.page.goto(link);
    await bob.button("Join the race").click();
    await Promise.all([ada.sees("Players: 3"), cy.sees(bob.name), line.connected()]);
    await ada.audit();

    await line.cut();
    await ada.button("Start the race").click();
    await cy.page
      .getByRole("timer")
      .filter({ hasText: /^[123]$/ })
      .waitFor();
    await Promise.all([ada, bob, cy].map(boardShows));
    await bob.sees("Reconnecting.");
    await ada.press(...SLIDE_KEYS);
    await ada.sees(/^Solved in .* \(1st\)$/);
    await Promise.all([seesRacer(cy, ada, /0:\d\d\.\d\d/), seesRacer(bob, ada, /0:\d\d\.\d\d/)]);
    await cy.audit();

    await line.mend();
    await bob.context.setOffline(true);
    await bob.context.setOffline(false);
    await line.connected();
    await bob.page.getByText("Reconnecting.").waitFor({ state: "hidden" });
    const heard = line.heard.length;
    await cy.button("Give up").tap();
    await cy.page.locator("dialog").getByRole("button", { name: "Give up" }).tap();
    await Promise.all([cy.sees("You gave up"), seesRacer(bob, cy, "Gave up")]);
    assert.ok(line.heard.length > heard);

    await bob.press(...SLIDE_KEYS);
    await Promise.all([
      ada.sees("You won the race!"),
      bob.sees("You came 2nd of 3"),
      cy.sees("you have no place"),
    ]);
    await seesRacer(cy, ada, /Fair|Suspect|Unfair/);
    await cy.audit();
    await ada.button("Rematch").click();
    await bob.sees("A rematch is waiting.");
    await Promise.all([bob.button("Rematch").click(), cy.button("Rematch").tap()]);
    await Promise.all([ada, bob, cy].map((player) => player.sees("Players: 3")));
    await bob.page.goBack();
    await bob.link("Replay of Ada").click();
    await bob.sees("Move 4 of 4.");
  },
);

browserTest(
  "a reload resumes each stage, and a hint warns before it forfeits",
  async (newPlayer) => {
    const [ada, bob] = [await newPlayer(), await newUser()];
    // Neither the countdown nor the time left may trust this device's clock.
    await ada.page.clock.install({ time: 0 });
    const race = await gather(TILES, bob, ada);
    await openRace(ada, race);
    await ada.page.reload();
    await ada.sees("You’re in.");
    await startRace(bob, race);
    await ada.page.reload();
    await ada.sees("Get ready");
    await boardShows(ada);
    await Promise.all([ada.page.waitForResponse(/moves$/), ada.press("ArrowLeft")]);
    await ada.page.reload();
    await ada.button("1, row 1, column 1").waitFor();
    await ada.page
      .getByRole("timer", { name: "Time left" })
      .filter({ hasText: /1[45]:\d\d/ })
      .waitFor();

    await ada.link("Play").click();
    await ada.link(/^15-puzzle · Custom · Race/).click();
    await ada.button("Hint").click();
    await ada.sees("A hint forfeits your place");
    await ada.button("Take the hint").click();
    await seesRacer(ada, ada, "Took a hint");
    await ada.press(...SLIDE_KEYS.slice(1));
    await ada.sees("Solved in");
    await moveIn(race, bob, ...SLIDES);
    await ada.sees("You took a hint, so you have no place.");

    await ada.visit("#/account");
    await ada.link("Results").click();
    await ada.sees(`${bob.name} won.`);
    await ada.visit("#/");
    await ada.visit(`#/game/${(await ada.api("GET", racePath(race))).game_key}`);
    await ada.page.waitForURL(/#\/race\//);
  },
);

browserTest(
  "a link says at once what became of its race, and anyone can watch",
  async (newPlayer) => {
    const [host, guest] = [await newUser(), await newUser()];
    const eve = await newPlayer({ signedIn: false });
    eve.expectsFailedRequests = true;
    const race = await gather({ ...TILES, max_players: 2 }, host, guest);
    for (const cutOff of [race.race_key.slice(0, 9), ""]) {
      await eve.visit("#/");
      await eve.visit(`#/race/${cutOff}`);
      await eve.sees("No race at this link");
    }
    await openRace(eve, race);
    await eve.sees("This race is full");
    await startRace(host, race);
    await eve.sees(`It is too late to join ${host.name}’s race`);
    await eve.page
      .getByRole("timer", { name: "Time left" })
      .filter({ hasText: /^1[45]:\d\d$/ })
      .waitFor();
    await eve.audit();
    await moveIn(race, guest, ...SLIDES.slice(0, 3));
    await seesRacer(eve, guest, /[1-9]\d?%/);
    await moveIn(race, guest, SLIDES[3]);
    await giveUp(host, race);
    await eve.sees(`${guest.name} won.`);
    await guest.api("POST", `${racePath(race)}/rematch`);
    await eve.link("Go to the rematch").click();
    await eve.sees("You’re invited");
  },
);

browserTest("leaving a lobby makes the next player its host", async (newPlayer) => {
  const [ada, bob] = [await newPlayer(), await newPlayer()];
  const race = await gather(TILES, ada, bob);
  await Promise.all([openRace(ada, race), openRace(bob, race)]);
  await ada.button("Leave").click();
  await Promise.all([ada.sees("Race friends"), bob.sees("You’re the host.")]);
});

browserTest(
  "a guest is offered the start of a rematch that its host neglects",
  async (newPlayer) => {
    const [ada, bob] = [await newUser(), await newPlayer()];
    const race = await gather(TILES, ada, bob);
    await startRace(ada, race);
    await Promise.all([giveUp(ada, race), giveUp(bob, race)]);
    await ada.api("POST", `${racePath(race)}/rematch`);
    await bob.page.clock.install();
    await openRace(bob, await bob.api("POST", `${racePath(race)}/rematch`));
    await bob.sees("will start the race.");
    await bob.button("Start the race").waitFor({ state: "hidden" });
    await bob.page.clock.fastForward(61_000);
    await Promise.all([bob.sees("now anyone in it can"), bob.button("Start the race").waitFor()]);
  },
);

browserTest("an open race starts a clock on joining, and closes by itself", async (newPlayer) => {
  const ada = await newPlayer();
  await ada.visit("#/races");
  await ada.button("New race of 15-puzzle").click();
  await ada.page.getByLabel("Open").check();
  await ada.page.getByLabel("Closes").selectOption("In an hour");
  await ada.audit();
  await ada.button("Create").click();
  await Promise.all([ada.sees("Your race is open"), ada.sees("Joining starts your clock")]);
  await ada.audit();

  const closes_at = new Date(Date.now() + 7000);
  await openRace(ada, await gather({ ...TILES, mode: "open", closes_at }, await newUser()));
  await ada.button("Join and start my clock").click();
  await boardShows(ada);
  await ada.press("ArrowLeft");
  await ada.sees("You came 1st of 1");
  await seesRacer(ada, ada, "Out of time");
});

browserTest("on a phone the leaders and I stay in view among 100 racers", async (newPlayer) => {
  const ada = await newPlayer({ device: SMALL_PHONE });
  const others = [];
  while (others.length < 99) others.push(await newUser());
  const board = Array(5).fill(MINEFIELD.layout.board).flat();
  const race = await gather({ ...MINEFIELD, layout: { board }, mode: "open" }, ada, ...others);
  await joinRace(ada, race);
  await openRace(ada, race);
  await boardShows(ada);
  assert.equal(await ada.page.locator(".cell:not(.shut)").count(), 0);
  await ada.button("Give up").tap();
  await ada.button("Cancel").dblclick();
  await ada.dialogCloses();
  assert.equal(await ada.page.locator(".cell:not(.shut)").count(), 0);
  await moveIn(race, others[50], { action: "reveal", row: 5, col: 0 });
  await ada.cell(30, 0).scrollIntoViewIfNeeded();
  const bars = ada.page.locator(".strip > div");
  await bars.first().filter({ hasText: others[50].name }).waitFor();
  assert.equal(await bars.count(), 3);
  assert.match(await bars.last().textContent(), /^You\d+\w\w · /);
  await until(() => isInView(bars.last()));
  await ada.audit();

  await ada.cell(29, 0).tap();
  await ada.sees("You hit a mine");
  // It takes no tap at first, in case the finger was meant for the board.
  await until(() => isInView(ada.button("Rematch")));
});

// The day is the server's, which need not turn at midnight UTC.

import assert from "node:assert/strict";
import { test } from "node:test";
import { browserTest, call, startServer } from "./harness.js";

const DAY_MS = 86_400_000;
// Half a day away, so that it cannot turn during a test.
const hour = (new Date().getUTCHours() + 12) % 24;
const [server, address] = await startServer("--day-start-hour", String(hour));
test.after(() => server.kill());

const dayBefore = (day) => new Date(Date.parse(day) - DAY_MS).toISOString().slice(0, 10);

/** A player who has started today's daily, and that game. */
async function startDaily(newPlayer, name) {
  const player = await newPlayer({ signedIn: false });
  const { user_key } = await call(null, "POST", `${address}v1/users`, { name });
  const daily = await call(user_key, "POST", `${address}v1/games`, {
    kind: "fifteen",
    daily: true,
  });
  await player.page.goto(`${address}#/account`);
  await player.button("Sign in with a key").click();
  await player.page.keyboard.type(`${user_key}\n`);
  await player.sees("Your data");
  return [player, daily];
}

browserTest("the countdown ends when the server's day does", async (newPlayer) => {
  const [ada, { next_daily_at }] = await startDaily(newPlayer, "Ada");
  assert.equal(new Date(next_daily_at).getUTCHours(), hour);
  await ada.page.clock.setFixedTime(Date.parse(next_daily_at) - 3_723_000);
  await ada.link("Daily").click();
  await ada.sees("The next come in 1:02:03.");

  const visitor = await newPlayer({ signedIn: false });
  await visitor.page.clock.setFixedTime(Date.parse(next_daily_at) - 61_000);
  await visitor.page.goto(`${address}#/daily`);
  await visitor.sees("The next come in 1:01.");
});

browserTest("today and this week are the server's, whatever the browser's", async (newPlayer) => {
  const [bob, { date }] = await startDaily(newPlayer, "Bob");
  await bob.page.clock.setFixedTime(Date.now() + 10 * DAY_MS);
  await bob.link("Daily").click();
  await bob.button("Carry on: daily 15-puzzle").waitFor();
  assert.equal(await bob.page.getByLabel("Day").inputValue(), dayBefore(date));

  await bob.link("Rankings").click();
  const period = (name) => bob.page.getByRole("option", { name }).getAttribute("value");
  assert.equal(await period("Today"), date);
  assert.equal(await period("Yesterday"), dayBefore(date));
  // ISO week 1 is the one with January 4.
  const [year, week] = (await period("This week")).split("-W").map(Number);
  const fourth = new Date(Date.UTC(year, 0, 4));
  const monday = +fourth + (7 * (week - 1) - ((fourth.getUTCDay() + 6) % 7)) * DAY_MS;
  assert.equal(Math.floor((Date.parse(date) - monday) / (7 * DAY_MS)), 0);
});

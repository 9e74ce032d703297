// The daily screen when the day turns, and what a finished daily says.

import assert from "node:assert/strict";
import { browserTest, call, DESKTOP, editAnswers } from "./harness.js";
import { setTodaysDaily } from "./operator.js";
import { TILES } from "./puzzles.js";
import { SLIDE_KEYS, SLIDES } from "./racers.js";

const DAY_MS = 86_400_000;
const dayAfter = (time) => new Date(Date.parse(time) + DAY_MS).toISOString();

/** The server's clock cannot be set, so the page is told that the next day has come. An attempt
 * that is begun looks the same in the history on that day. */
const turnTheDay = (player) =>
  editAnswers(player, /rankings\/daily-/, (ranking) => ({
    ...ranking,
    period: dayAfter(ranking.period).slice(0, 10),
    next_daily_at: dayAfter(ranking.next_daily_at),
  }));

let settingDaily;
/** Today's 15-puzzle, which `SLIDES` solves. */
function easyDaily() {
  const tiles = [
    [1, 2, 3, 4],
    [5, 0, 6, 7],
    [9, 10, 11, 8],
    [13, 14, 15, 12],
  ];
  settingDaily ??= setTodaysDaily({ ...TILES, layout: { tiles } });
  return settingDaily;
}

async function playDay(player, date) {
  await player.link("Daily").click();
  await player.page.getByRole("combobox", { name: "Game" }).selectOption("15-puzzle");
  await player.page.getByLabel("Day", { exact: true }).fill(date);
  await player.button("Play that day").click();
  return player.game();
}

browserTest("an attempt begun before the day turned is carried on, ranked", async (newPlayer) => {
  const ada = await newPlayer();
  const attempt = await ada.move(await ada.newGame(await easyDaily()), SLIDES[0]);
  await turnTheDay(ada);
  await ada.visit("#/daily");
  const card = await ada.page.locator(".game-card.fifteen").textContent();
  assert.match(card, /Yesterday’s is in progress, and is ranked until today ends.*StreakPending/);
  assert.doesNotMatch(card, /Not played yet/);
  await ada.button("Play today’s: daily 15-puzzle").waitFor();
  await ada.audit();

  await ada.button("Carry on: daily 15-puzzle").click();
  assert.equal((await ada.game()).game_key, attempt.game_key);
  await ada.sees(/^Ranked$/);
  assert.equal((await playDay(ada, attempt.date)).game_key, attempt.game_key);
});

browserTest("Play that day resumes that day's game until it is over", async (newPlayer) => {
  const ada = await newPlayer();
  await ada.visit();
  const first = await playDay(ada, "2024-02-29");
  for (const _ of Array(30)) await ada.newGame(TILES);
  assert.notEqual((await playDay(ada, "2024-03-01")).game_key, first.game_key);
  assert.equal((await playDay(ada, "2024-02-29")).game_key, first.game_key);

  let game = first;
  while (game.status !== "won") {
    const { move, moves = [move] } = await ada.api("POST", `v1/games/${game.game_key}/hint`);
    game = await ada.move(game, ...moves);
  }
  assert.notEqual((await playDay(ada, "2024-02-29")).game_key, first.game_key);
});

browserTest("the day's turn is given in the player's own time", async (newPlayer) => {
  const ada = await newPlayer({ device: { ...DESKTOP, timezoneId: "Asia/Kolkata" } });
  const { next_daily_at } = await call(null, "GET", "v1/rankings/daily-fifteen");
  assert.match(next_daily_at, /T00:00:00Z$/);
  await ada.visit("#/daily");
  await ada.sees(/The day turns at 5:30\sAM your time/);
  await ada.visit("#/rankings/daily-fifteen");
  await ada.sees(/when the day ends, at 5:30\sAM your time/);
  await ada.play(await easyDaily());
  await ada.press(...SLIDE_KEYS);
  await ada.sees(/The next daily comes at 5:30\sAM your time/);
});

browserTest("a share calls its game by its title", async (newPlayer) => {
  const ada = await newPlayer();
  const { date } = await ada.play(await easyDaily());
  await ada.press(...SLIDE_KEYS);
  await ada.sees(`Daily 15-puzzle ${date}: solved in`);
  assert.ok((await ada.copyWith("Copy result")).startsWith(`Daily 15-puzzle ${date}: solved in`));
});

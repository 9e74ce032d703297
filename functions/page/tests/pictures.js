// Takes the pictures that the README and the docs show: desktop.png, phone.png and race.png.
//
//   PUZZLEBOX=../../target/debug/puzzlebox CHROMIUM=/usr/bin/chromium node tests/pictures.js ../../docs/images
//
// The puzzles are dealt at random, so look at the result. The page uses the Inter font if it is installed.

import { writeFile } from "node:fs/promises";
import { join } from "node:path";

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error("usage: node tests/pictures.js FOLDER");
  process.exit(2);
}

// These start a server and a browser.
const { browserTest, DESKTOP, PHONE } = await import("./harness.js");
const { boardShows, gather, moveIn, newUser, openRace, SMALL_PHONE, startRace } = await import(
  "./racers.js"
);
const { followHints } = await import("./tour/site.js");

const EXPERT = { kind: "minesweeper", preset: "expert", no_guess: true };

/** Opens an expert board that hints have partly cleared, with flags on the mines known so far. */
async function openMinefield(player) {
  const game = await followHints(player, await player.newGame(EXPERT), 45);
  const { probabilities } = await player.api("POST", `v1/games/${game.game_key}/hint`);
  const flags = probabilities.flatMap((line, row) =>
    line.flatMap((chance, col) => (chance === 1 ? [{ action: "flag", row, col }] : [])),
  );
  if (flags.length > 0) await player.move(game, ...flags);
  await player.visit(`#/game/${game.game_key}`);
  await boardShows(player);
}

async function takeHint(player) {
  await player.button("Hint").click();
  await player.button("Play it").waitFor();
}

/** Opens a game of Mastermind in which both have made a few guesses. */
async function openSharedGame(player, rival) {
  const game = await player.newGame({ kind: "mastermind", preset: "standard" });
  await rival.api("POST", `v1/games/${game.game_key}/players`);
  const guesses = ["RRBBGGYY", "OOPPCCMM", "RBGYOPCM", "YGBRMCPO"].map((guess) => ({ guess }));
  await player.move(game, ...guesses);
  await rival.move(game, ...guesses.slice(2));
  await player.visit(`#/game/${game.game_key}`);
  await player.sees(rival.name);
  await player.press("c", "m", "y");
}

/** Runs in a blank page: lays PNGs side by side, and gives that as a PNG. All are in base 64. */
async function sideBySide(pictures) {
  const [gap, radius] = [24, 18];
  const images = pictures.map((it) =>
    Object.assign(new Image(), { src: `data:image/png;base64,${it}` }),
  );
  await Promise.all(images.map((image) => image.decode()));
  const [{ width, height }] = images;
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: images.length * (width + gap) - gap, height });
  const pen = canvas.getContext("2d");
  for (const at of images.keys()) pen.roundRect(at * (width + gap), 0, width, height, radius);
  pen.clip();
  for (const [at, image] of images.entries()) pen.drawImage(image, at * (width + gap), 0);
  return canvas.toDataURL().split(",")[1];
}

browserTest("desktop.png", async (newPlayer) => {
  const device = { ...DESKTOP, viewport: { width: 1280, height: 700 } };
  const ada = await newPlayer({ name: "Ada", device });
  await openMinefield(ada);
  await takeHint(ada);
  await ada.page.screenshot({ path: join(folder, "desktop.png") });
});

browserTest("phone.png", async (newPlayer) => {
  const emmy = await newPlayer({ name: "Emmy", device: { ...PHONE, colorScheme: "dark" } });
  const pictures = [];
  const take = async () => pictures.push((await emmy.page.screenshot()).toString("base64"));
  await emmy.visit();
  await emmy.sees("One more go.");
  await take();
  await openMinefield(emmy);
  await take();
  await openSharedGame(emmy, await newUser("Kurt"));
  await take();
  const tiles = await followHints(emmy, await emmy.newGame({ kind: "fifteen" }), 12);
  await emmy.visit(`#/game/${tiles.game_key}`);
  await emmy.sees("15-puzzle");
  await takeHint(emmy);
  await take();
  await emmy.page.goto("about:blank");
  const joined = await emmy.page.evaluate(sideBySide, pictures);
  await writeFile(join(folder, "phone.png"), joined, "base64");
});

browserTest("race.png", async (newPlayer) => {
  const alan = await newPlayer({ name: "Alan", device: SMALL_PHONE });
  const [grace, linus, scout] = await Promise.all(["Grace", "Linus", "Scout"].map(newUser));
  const settings = { kind: "minesweeper", preset: "intermediate" };
  // A hint forfeits a racer's place, so the moves come from a scout's game of the same puzzle.
  const scouted = await followHints(scout, await scout.newGame({ ...settings, no_guess: true }));
  const { layout } = await scout.api("GET", `v1/games/${scouted.game_key}/replay`);
  const moves = await scout.movesOf(scouted);
  const race = await gather({ kind: settings.kind, layout }, alan, grace, linus);
  await openRace(alan, race);
  await startRace(alan, race);
  await boardShows(alan);
  for (const [racer, share] of [
    [grace, 0.75],
    [alan, 0.4],
    [linus, 0.1],
  ])
    await moveIn(race, racer, ...moves.slice(0, Math.ceil(share * moves.length)));
  await alan.page.reload();
  await boardShows(alan);
  await alan.page.screenshot({ path: join(folder, "race.png") });
});

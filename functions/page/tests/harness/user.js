// Playing through the API, to set the scene for a test.

import assert from "node:assert/strict";
import { call } from "./site.js";

/** Someone who uses the API without a browser. */
export class User {
  static #count = 0;

  async signUp(name = `Player ${++User.#count}`) {
    this.name = name;
    this.key = (await call(null, "POST", "v1/users", { name })).user_key;
    assert.ok(this.key);
    return this;
  }

  async api(method, path, body) {
    const answer = await call(this.key, method, path, body);
    assert.ok(answer.http < 300, `${method} ${path}: ${answer.message}`);
    return answer;
  }

  newGame(settings) {
    return this.api("POST", "v1/games", settings);
  }

  move(game, ...moves) {
    return this.api("POST", `v1/games/${game.game_key}/moves`, { moves });
  }

  /** The moves of a finished game. */
  async movesOf(game) {
    const { moves } = await this.api("GET", `v1/games/${game.game_key}/replay`);
    return moves.map(({ move }) => move);
  }

  /** Starts games until the export has a second page, and says how many. */
  async fillExportPage(settings) {
    let games = 0;
    do {
      for (const _ of Array(13)) await this.newGame(settings);
      games += 13;
    } while (!(await this.api("GET", "v1/me/export")).next_cursor);
    return games;
  }

  /** A ranked win, by always guessing a code that fits every score so far. */
  async winMastermind() {
    let game = await this.newGame({ kind: "mastermind", preset: "easy" });
    while (game.status !== "won") game = await this.move(game, { guess: fittingCode(game.state) });
    return game;
  }

  /** A ranked win of today's Mastermind. */
  async winDaily() {
    const settings = { kind: "mastermind", daily: true };
    return this.move(await this.newGame(settings), { guess: await dailySecret() });
  }
}

/** Today's Mastermind is the same for everyone, so a scout's hints find its secret. */
export async function dailySecret() {
  const scout = await new User().signUp();
  let game = await scout.newGame({ kind: "mastermind", daily: true });
  while (game.status !== "won") {
    const { move } = await scout.api("POST", `v1/games/${game.game_key}/hint`);
    game = await scout.move(game, move);
  }
  return game.state.secret;
}

/** Every kind of game that the server has: a profile holds a streak for each. */
export async function servedKinds() {
  const { streaks } = await (await new User().signUp()).api("GET", "v1/me");
  return streaks.map(({ kind }) => kind);
}

/** The first code that agrees with every scored guess. It tries them all, so keep to `easy`. */
export function fittingCode({ pegs, colors, guesses }) {
  const count = (code, color) => code.split(color).length - 1;
  const fits = (secret, { code, exact, near }) =>
    exact === [...secret].filter((color, at) => code[at] === color).length &&
    exact + near ===
      [...colors].reduce((sum, it) => sum + Math.min(count(secret, it), count(code, it)), 0);
  let codes = [""];
  while (codes[0].length < pegs)
    codes = codes.flatMap((code) => [...colors].map((it) => code + it));
  return codes.find((secret) => guesses.every((guess) => fits(secret, guess)));
}

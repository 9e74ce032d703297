// Plays every game and a race: node dist/play.js http://127.0.0.1:8080

import { setTimeout as sleep } from "node:timers/promises";
import createClient, { type Client } from "openapi-fetch";
import type { components, paths } from "./api.js";

type Schemas = components["schemas"];
type Player = Client<paths>;

const baseUrl = process.argv[2] ?? "http://127.0.0.1:8080";

/** An answer's body. A refusal is thrown. */
function ok<T>({ data, error }: { data?: T; error?: Schemas["Error"] }): T {
  if (data === undefined) throw new Error(`${error?.code}: ${error?.message}`);
  return data;
}

async function signUp(name: string): Promise<Player> {
  const answer = await createClient<paths>({ baseUrl }).POST("/v1/users", { body: { name } });
  if (answer.error?.code === "name_taken") return signUp(`${name}+`);
  const headers = { Authorization: `Bearer ${ok(answer).user_key}` };
  return createClient<paths>({ baseUrl, headers });
}

/** `kind` tells which state a game has. */
function describeGame(game: Schemas["Game"]): string {
  switch (game.kind) {
    case "minesweeper":
      return `${game.state.mines} mines`;
    case "mastermind":
      return `the code was ${game.state.secret}`;
    case "fifteen":
      return `the top row is ${game.state.tiles[0]?.join(" ")}`;
  }
}

/** A hint has no `kind`, so its fields tell whose it is. */
function describeHint(hint: Schemas["GameHint"]): string {
  if ("reason" in hint) return `${hint.move.action} ${hint.move.row},${hint.move.col}`;
  if ("candidates" in hint) return `guess ${hint.move.guess}`;
  return `slide ${hint.move.slide}`;
}

async function play(player: Player, game: Schemas["Game"], move: Schemas["Move"]) {
  const params = { path: { game_key: game.game_key } };
  const body = { after: game.moves_made, moves: [move] };
  return ok(await player.POST("/v1/games/{game_key}/moves", { params, body }));
}

async function followHints(player: Player, game: Schemas["Game"]): Promise<void> {
  const params = { path: { game_key: game.game_key } };
  while (game.status === "ready" || game.status === "playing") {
    const hint = ok(await player.POST("/v1/games/{game_key}/hint", { params }));
    console.log(`  ${describeHint(hint)}`);
    game = await play(player, game, hint.move);
  }
  console.log(`${game.kind}: ${game.status}, ${describeGame(game)}`);
}

async function playEachGame(player: Player): Promise<void> {
  const start = async (body: Schemas["NewGame"]) => ok(await player.POST("/v1/games", { body }));
  const field = await start({ kind: "minesweeper", preset: "beginner-no-guess" });
  await followHints(player, await play(player, field, { action: "reveal", row: 4, col: 4 }));
  await followHints(player, await start({ kind: "mastermind", preset: "easy" }));
  await followHints(player, await start({ kind: "fifteen", preset: "easy" }));
}

async function race(host: Player, guest: Player): Promise<void> {
  const body: Schemas["NewRace"] = { kind: "mastermind", layout: { secret: "RGBY" } };
  const { race_key } = ok(await host.POST("/v1/races", { body }));
  const params = { path: { race_key } };
  const look = async (player: Player) => ok(await player.GET("/v1/races/{race_key}", { params }));
  ok(await guest.POST("/v1/races/{race_key}/players", { params }));
  ok(await host.POST("/v1/races/{race_key}/start", { params }));

  for (const player of [host, guest]) {
    let seen = await look(player);
    while (seen.game_key === null) {
      await sleep(seen.starts_in_ms);
      seen = await look(player);
    }
    const path = { game_key: seen.game_key };
    const game = ok(await player.GET("/v1/games/{game_key}", { params: { path } }));
    await play(player, game, { guess: "RGBY" });
  }
  const { status, standings } = await look(host);
  console.log(`race: ${status}`);
  for (const it of standings) console.log(`  ${it.place}. ${it.name} ${it.status}`);
}

const ada = await signUp("Ada");
await playEachGame(ada);
await race(ada, await signUp("Bob"));

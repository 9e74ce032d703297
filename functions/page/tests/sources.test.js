import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const FILES = new URL("../files/", import.meta.url);
const MAY_NAME_GAMES = ["games/list.txt"];

const read = (path) => readFileSync(new URL(path, FILES), "utf8");
const paths = readdirSync(FILES, { recursive: true }).filter((path) => /\w\.\w+$/.test(path));

test("a game is named only in its folder and in the list", () => {
  const games = paths.flatMap((path) => path.match(/^games\/(.+)\/kind\.js$/)?.[1] ?? []);
  assert.ok(games.length > 0);
  for (const game of games) {
    const [, title] = read(`games/${game}/kind.js`).match(/title: "(.+)"/);
    const naming = paths
      .filter((path) => !path.startsWith(`games/${game}/`) && !MAY_NAME_GAMES.includes(path))
      .filter((path) => new RegExp(`\\b(${game}|${title})\\b`, "i").test(read(path)));
    assert.deepEqual(naming, [], game);
  }
});

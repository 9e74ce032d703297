// Fills the server with players, games, a group and the operator's deeds, for the tour to show.

import { User } from "../harness.js";
import { accountPath, admin, rule, ruledWin } from "../operator.js";
import { MINEFIELD, SINGLE_REVEALS } from "../puzzles.js";

/** Each is as long as a name may be. The first two have nowhere to break. */
export const LONG_NAMES = [
  "Wolfeschlegelsteinhausenbergerdorff_1904",
  "WWWWWWWWWWMMMMMMMMMMWWWWWWWWWWMMMMMMMMMM",
  "Augusta Ada King, Countess of Lovelace I",
];
export const LONG_SITE_NAME = "The Wednesday Morning Puzzle Club Online";
const SHORT_NAMES = ["Grace", "Linus", "ليلى", "Emmy", "Kurt", "小明", "Edsger", "Barbara", "Alan"];

const isOn = ({ status }) => status === "ready" || status === "playing";

/** Plays what hints advise, until the game ends or `most` are taken. */
export async function followHints(user, game, most = Infinity) {
  for (let taken = 0; taken < most && isOn(game); taken++) {
    const { move } = await user.api("POST", `v1/games/${game.game_key}/hint`);
    game = await user.move(game, move);
  }
  return game;
}

/** Opens `hash` afresh in a browser that is signed in as `user`. */
export async function signIn(player, user, hash = "") {
  Object.assign(player, { name: user.name, key: user.key });
  await player.visit("#/nowhere");
  await player.page.evaluate(
    (stored) => localStorage.setItem("puzzlebox.user", JSON.stringify(stored)),
    { name: user.name, key: user.key },
  );
  await player.page.goto("about:blank");
  await player.visit(hash);
}

let filling;
/** The first call fills it. */
export function filledSite() {
  filling ??= fillSite();
  return filling;
}

async function fillSite() {
  const users = [];
  for (const name of [...LONG_NAMES, ...SHORT_NAMES]) users.push(await new User().signUp(name));
  const [me, wide, ...others] = users;
  for (const user of users) await ruledWin(user, "fair");
  const { group_key } = await me.api("POST", "v1/groups", { name: LONG_NAMES[1] });
  for (const user of [wide, ...others.slice(0, 3)])
    await user.api("POST", `v1/groups/${group_key}/members`);

  await ruledWin(wide, "suspect", "Every guess came exactly as fast as the one before it");
  await ruledWin(me, "unfair", "Played by a script");
  const daily = await me.winDaily();
  await rule(daily, "fair");
  await me.api("POST", "v1/me/keys", { label: LONG_NAMES[1] });
  const replays = [];
  for (const { kind } of (await me.api("GET", "v1/me")).streaks) {
    replays.push(await followHints(me, await me.newGame({ kind })));
    await followHints(me, await me.newGame({ kind, daily: true, date: "2024-02-29" }), 1);
  }
  const guessed = await me.newGame(MINEFIELD);
  await me.move(guessed, ...SINGLE_REVEALS.slice(0, 6), { action: "reveal", row: 1, col: 0 });
  const privateDaily = await wide.winDaily();

  const banned = await new User().signUp("Mallory");
  await admin("PATCH", accountPath(banned), { banned: true, reason: "Sold wins to other players" });
  return { me, wide, others, banned, group_key, daily, privateDaily, replays, guessed };
}

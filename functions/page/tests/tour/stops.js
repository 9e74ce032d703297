// The way through every screen and dialog. A `Guide` stops at each, and lets its caller look.

import { base, OPERATOR_KEY } from "../harness.js";
import { CODE, TILES } from "../puzzles.js";
import { gather, giveUp, moveIn, SLIDES, startRace } from "../racers.js";
import { filledSite, followHints, signIn } from "./site.js";

class Guide {
  /** `look(name)` is awaited at each stop. */
  constructor(player, look) {
    Object.assign(this, { player, page: player.page, look });
  }

  /** Opens an address, and stops there once it shows `words`. */
  async screen(name, hash, words) {
    await this.page.evaluate((address) => {
      document.querySelector("main").replaceChildren();
      if (location.href === address) dispatchEvent(new Event("hashchange"));
      else location.href = address;
    }, base + hash);
    await this.page.locator("main:not([inert]) h1").first().waitFor();
    await this.stop(name, words);
  }

  async stop(name, words) {
    if (words) await this.player.sees(words);
    await this.look(name);
  }

  /** Stops at the dialog that a button opens, and closes it. */
  async dialog(name, opener) {
    await this.player.button(opener).first().click();
    await this.page.locator("dialog[open]").waitFor();
    await this.look(`${name}-dialog`);
    await this.player.press("Escape");
    await this.player.dialogCloses();
  }
}

async function asStranger(guide, { me, group_key, privateDaily }) {
  await guide.screen("stranger-home", "#/");
  await guide.dialog("sign-up", "Minesweeper options");
  await guide.screen("stranger-account", "#/account");
  await guide.dialog("sign-in", "Sign in with a key");
  await guide.screen("nowhere", "#/nowhere");
  await guide.screen("replay-missing", "#/replay/cut-short");
  await guide.screen("replay-private", `#/replay/${privateDaily.game_key}`);
  await guide.screen("profile-missing", `#/players/${me.name.slice(1)}`);
  await guide.screen("group-invitation", `#/group/${group_key}`);
  await guide.screen("race-missing", "#/race/cut-short");
  await guide.screen("api", "#/api");
  await guide.page.getByText("/v1/games/{game_key}/moves", { exact: true }).click();
  await guide.stop("api-operation", /curl/);
}

async function alone(guide, { me, wide, replays, guessed }) {
  await guide.screen("home", "#/", "Carry on");
  await guide.dialog("options", "Minesweeper options");
  await guide.screen("daily", "#/daily");
  await guide.screen("rankings", "#/rankings");
  await guide.screen("rankings-around-me", "#/rankings/mastermind-easy?around=me&fair=false");
  await guide.screen("rankings-empty", "#/rankings/daily-fifteen");
  for (const { kind, game_key } of replays)
    await guide.screen(`replay-${kind}`, `#/replay/${game_key}`);
  await guide.screen("replay-review", `#/replay/${guessed.game_key}`);
  await guide.screen("profile", `#/players/${wide.name}`);
  await guide.screen("not-my-game", `#/game/${(await wide.newGame(TILES)).game_key}`);
  await guide.screen("account", "#/account");
  await guide.dialog("rename", "Change name");
  await guide.dialog("replace-key", "Replace key");
  await guide.dialog("sign-out", "Sign out");
  await guide.dialog("delete-account", "Delete account");
  await guide.screen("devices", "#/devices");
  await guide.dialog("add-key", "Add a key");
  await guide.page.getByRole("button", { name: new RegExp(`^Revoke.*${wide.name}`) }).click();
  await guide.stop("revoke-dialog", "Revoke this key?");
  await guide.screen("own-profile", `#/players/${me.name}`);
}

async function together(guide, { me, wide, others, group_key }) {
  const guests = [wide, ...others.slice(0, 3)];
  await guide.screen("groups", "#/groups");
  await guide.dialog("new-group", "New group");
  await guide.screen("group", `#/group/${group_key}`);
  await guide.dialog("remove-member", `Remove ${wide.name}`);
  await guide.screen("rankings-group", `#/rankings?group=${group_key}`);
  await guide.screen("join", `#/join/${(await wide.newGame(CODE)).game_key}`);
  await guide.screen("match", "#/match");
  await guide.screen("match-waiting", "#/match/minesweeper?preset=expert");
  await guide.screen("race-setup", "#/races");
  await guide.dialog("new-race", "New race of Minesweeper");

  const theirs = await gather(TILES, ...guests);
  await guide.screen("race-invitation", `#/race/${theirs.race_key}`);
  const mine = await gather(TILES, me, ...guests);
  await guide.screen("race-lobby", `#/race/${mine.race_key}`);
  await Promise.all([startRace(wide, theirs), startRace(me, mine)]);
  await guide.page.locator(".countdown, .play .stage").waitFor();
  await guide.stop("race-countdown");
  await guide.page.locator(".play .stage").waitFor();
  for (const race of [mine, theirs]) {
    await moveIn(race, wide, ...SLIDES);
    await moveIn(race, guests[1], ...SLIDES.slice(0, 2));
  }
  await guide.screen("playing-race", `#/race/${mine.race_key}`);
  await guide.screen("race-watching", `#/race/${theirs.race_key}`);
  await moveIn(mine, me, ...SLIDES);
  for (const guest of guests.slice(1)) await giveUp(guest, mine);
  await guide.screen("race-results", `#/race/${mine.race_key}`, "Rematch");
}

async function playing(guide, { me, wide, daily, replays }) {
  for (const { kind, game_key } of replays) {
    const game = await followHints(me, await me.newGame({ kind }), 1);
    await guide.screen(`playing-${kind}`, `#/game/${game.game_key}`);
    // A lucky first move can end it.
    if (game.status === "playing") {
      await guide.player.button("Hint").click();
      await guide.player.button("Play it").waitFor();
      await guide.stop(`playing-${kind}-hint`);
    }
    await guide.screen(`playing-${kind}-over`, `#/game/${game_key}`);
  }
  await guide.screen("playing-daily-over", `#/game/${daily.game_key}`);
  const shared = await me.newGame(CODE);
  await wide.api("POST", `v1/games/${shared.game_key}/players`);
  await guide.screen("playing-shared", `#/game/${shared.game_key}`);
}

async function asOperator(guide, { wide }) {
  await guide.screen("operator-locked", "#/operator");
  await guide.page.getByLabel("Operator’s key").fill(OPERATOR_KEY);
  await guide.player.press("Enter");
  await guide.stop("operator-review", "Waiting for review");
  await guide.screen("operator-player", `#/operator/players?name=${wide.name}`);
  for (const action of ["Rename", "Ban", "Delete"])
    await guide.dialog(`operator-${action.toLowerCase()}`, action);
  for (const section of ["statistics", "dailies", "words", "log"])
    await guide.screen(`operator-${section}`, `#/operator/${section}`);
}

/** Takes a browser that nobody is signed in to through a site full of players. */
export async function walk(player, look) {
  const site = await filledSite();
  const guide = new Guide(player, look);
  player.expectsFailedRequests = true;
  await player.visit();
  await player.sees("One more go.");
  await asStranger(guide, site);
  await signIn(player, site.me);
  await player.sees("One more go.");
  for (const part of [alone, together, playing, asOperator]) await part(guide, site);
  await signIn(player, site.banned, "#/account");
  await guide.stop("banned", "Sold wins");
}

// The operator, through the API and on the page.

import { OPERATOR_KEY, User } from "./harness.js";

const operator = Object.assign(new User(), { key: OPERATOR_KEY });

export const admin = (method, path, body) => operator.api(method, `v1/admin/${path}`, body);

export const accountPath = ({ name }) => `users/${encodeURIComponent(name)}`;

export const rule = (game, verdict, reason) =>
  admin("PUT", `games/${game.game_key}/verdict`, { verdict, reason });

/** A ranked win whose verdict does not hang on how fast this machine plays. */
export async function ruledWin(player, verdict, reason) {
  let game = await player.winMastermind();
  // The rare lucky win would have no fair best time, whatever its verdict.
  while (game.fair_play.no_best_time) {
    await rule(game, "void");
    game = await player.winMastermind();
  }
  await rule(game, verdict, reason);
  return game;
}

/** Makes `layout` today's daily, and gives the settings that start it. */
export async function setTodaysDaily({ kind, layout }) {
  const { period: today } = await operator.api("GET", `v1/rankings/daily-${kind}`);
  await admin("PUT", `dailies/${kind}/${today}`, { layout });
  return { kind, daily: true };
}

export const verdictOf = async (game) =>
  (await admin("GET", `games/${game.game_key}/replay`)).fair_play;

/** A browser at `hash`, with the operator's key given. */
export async function openAsOperator(newPlayer, hash, options) {
  const owner = await newPlayer({ signedIn: false, ...options });
  // The page learns that there is an operator from a 401.
  owner.expectsFailedRequests = true;
  await owner.visit(hash);
  await owner.page.getByLabel("Operator’s key").fill(OPERATOR_KEY);
  await owner.press("Enter");
  await owner.page.locator("main:not([inert]) .operator").waitFor();
  return owner;
}

// Steps that the tests of playing share.

import { until } from "./traffic.js";

export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export const gamesOf = async (user) => (await user.api("GET", "v1/me/games")).games;

/** In a game that is already unranked, where nothing is asked first. */
export async function askForHint(player) {
  await player.button("Hint").click();
  await player.button("Play it").waitFor();
}

/** Gives a function that waits until no move is on its way, and lists those sent since this call. */
export async function recordMoves({ page }) {
  await page.evaluate(() => {
    const send = fetch;
    window.movesSent = [];
    window.fetch = (url, init) => {
      const { moves = [], after } = JSON.parse(init?.body ?? "{}");
      for (const [at, move] of moves.entries()) window.movesSent[after + at] = move;
      return send(url, init);
    };
  });
  const isSettled = () => !Object.keys(sessionStorage).some((name) => name.includes("moves."));
  return async () => {
    await until(() => page.evaluate(isSettled));
    return page.evaluate(() => window.movesSent.flat());
  };
}

/** Keeps up any shield from now on. An animation times it, and the page's clock does not stop those. */
export const holdShields = ({ page }) =>
  page.evaluate(() => {
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...given) {
      animate.apply(this, given).pause();
    };
  });

/** Puts a finger on `from`, and gives the ways to move it and to lift it. */
export async function touch({ context, page }, from) {
  const session = await context.newCDPSession(page);
  const send = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await send("touchStart", from);
  return {
    moveBy: (right, down) => send("touchMove", { x: from.x + right, y: from.y + down }),
    lift: () => send("touchEnd"),
  };
}

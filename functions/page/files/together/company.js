// The others in a game that can be joined: inviting them, following them, and playing them again.

import { Feed, hasCode, isOver } from "puzzlebox-client";
import { api, currentUser } from "../account/session.js";
import { resultPanel } from "../play/panels.js";
import { asPlayer } from "../play/start.js";
import { ask } from "../ui/dialog.js";
import { card, fill, h, note } from "../ui/dom.js";
import { announce, showError, toast } from "../ui/feedback.js";
import { gameAddress } from "../ui/links.js";
import { counted } from "../ui/words.js";
import { barStrip, progressBar } from "./bars.js";
import { FEED_WORDS, inviteLink, nameAndYou, statusLine } from "./parts.js";

/** Most who play alone have made their first move by then, and so never need a socket. */
const LINGER_MS = 15_000;
const HINTED = "A hint was taken, so this game is unranked for everyone in it: no points.";

/** @typedef {Awaited<ReturnType<typeof keepCompany>>} Company */

/** @param {import("../play/live-game.js").LiveGame} live @param {Rivals<unknown>} rivals
 * @param {boolean} isNew Whether it was made just now, so that nobody has its link yet. */
export async function keepCompany(live, rivals, isNew) {
  const link = inviteLink(`#/join/${live.game.game_key}`, rivals.invitation);
  const lobby = card("Lobby", note(rivals.lobbyNote), link);
  const list = h("ul", { class: "players" });
  const [connection, rematch, hinted] = [statusLine(), statusLine("warning"), note(HINTED)];
  const players = card("Players", list, hinted, connection.element);
  const strip = barStrip();
  let [expectsGuests, hasInvited] = [!isNew, false];
  let shown = live.game;
  /** @type {Feed | undefined} */
  let feed;

  const isShared = () => live.game.players.length > 1;

  function follow() {
    const { game } = live;
    const hasNews = isShared() ? !game.rematch : game.status === "ready" && expectsGuests;
    if (!hasNews) return feed?.stop();
    feed ??= new Feed(
      api,
      {
        topic: { game_key: game.game_key },
        refresh: () => live.refresh(),
        onMessage: (push) => "version" in push && live.refresh(push.version),
        onState: (state) => connection.say(FEED_WORDS[state]),
        onFailure: showError,
      },
      live.signal,
    );
    if (isOver(game)) feed.windDown();
  }

  function expectGuests() {
    expectsGuests = true;
    follow();
  }

  /** Tells what the others have done since the last draw. @param {Move[]} confirmed */
  function report(confirmed) {
    const { game } = live;
    if (isOver(game) || !isShared()) return;
    if (shown.ranked && !game.ranked && !live.hasAskedForHint) {
      toast("A rival took a hint, so this game is now unranked for everyone: no points.");
    } else if (game.status !== shown.status && confirmed.length === 0) {
      toast("Go! A rival has started the clock.");
    } else if (game.players.length > shown.players.length) {
      announce(`${game.players.at(-1)} joined. ${counted(game.players.length, "player")}.`);
    }
  }

  /** @param {Move[]} confirmed */
  function draw(confirmed) {
    const { game } = live;
    const isLobby = game.status === "ready";
    const standings = rivals
      .standings(game.state, currentUser()?.name ?? "")
      .map((it, at) => ({ ...it, isMine: at === 0, detail: isLobby ? "ready" : it.detail }));
    lobby.hidden = !isLobby;
    players.hidden = !isLobby && !isShared();
    hinted.hidden = !lostPointsToHint(game);
    strip.element.hidden = !isShared();
    strip.draw(standings.toSorted((a, b) => +b.hasWon - +a.hasWon || b.progress - a.progress));
    fill(list, standings.map(playerItem));
    rematch.say(game.rematch && "A rematch is waiting. “Play again” joins it.");
    report(confirmed);
    shown = game;
    follow();
  }

  function result() {
    const remarks = h(
      "div",
      { class: "remarks" },
      lostPointsToHint(live.game) && note(HINTED),
      rematch.element,
    );
    return resultPanel(live.game, () => playAgain(live.game), remarks);
  }

  async function mayLeave() {
    const isAwaited = isShared() || (hasInvited && live.game.status === "ready");
    return isOver(live.game) || !isAwaited || warnOfLeaving(isShared());
  }

  for (const type of ["click", "copy"]) {
    link.addEventListener(type, () => {
      hasInvited = true;
      expectGuests();
    });
  }
  const lingering = setTimeout(expectGuests, LINGER_MS);
  live.signal.addEventListener("abort", () => clearTimeout(lingering));
  return { strip: strip.element, panels: [lobby, players], draw, result, mayLeave };
}

/** A custom game had none to lose. @param {Game} game */
const lostPointsToHint = ({ players, preset, hints }) =>
  players.length > 1 && preset !== null && hints > 0;

/** @param {Standing} standing */
const playerItem = ({ name, progress, detail, hasWon }) =>
  h(
    "li",
    {},
    nameAndYou({ name }),
    hasWon && h("span", { class: "badge won" }, "Winner"),
    h("span", { class: "note" }, detail),
    progressBar(progress),
  );

/** @param {Game} game */
const playAgain = (game) =>
  asPlayer(() =>
    api.rematch(game.game_key).then(gameAddress, (error) => {
      const isLate = hasCode(error, "late_join", "game_finished");
      throw isLate ? new Error("the rematch began without you. “New game” starts your own") : error;
    }),
  );

/** @param {boolean} hasGuests */
const warnOfLeaving = (hasGuests) =>
  ask({
    title: "Leave this game?",
    body: [
      h(
        "p",
        {},
        hasGuests
          ? "The others stay in this one, and will not be in your new game."
          : "The link that you copied leads to this game. A new game has a link of its own.",
      ),
      note("You can come back through “Carry on” on the Play screen."),
    ],
    accept: "Leave",
  });

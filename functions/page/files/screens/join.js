// The screen that a shared game's invitation leads to: `#/join/KEY`.

import { hasCode } from "puzzlebox-client";
import { api, isMe } from "../account/session.js";
import { presetName, requireKind } from "../games/catalog.js";
import { enter, start, usualSettings } from "../play/start.js";
import { deadLink, followLink, roster } from "../together/parts.js";
import { h, heading, linkButton, notice, playerName, reloadScreen, row } from "../ui/dom.js";
import { button, PRIMARY } from "../ui/feedback.js";
import { gameCard } from "./home.js";

/** A heading, and what follows the host's name. */
const WORDS = {
  open: ["You’re invited", " has challenged you to a race."],
  full: ["This game is full", " invited you, but there is no place left."],
  started: ["This game has started", " invited you, but it is too late to join."],
  finished: ["This game is over", " invited you, but it has been played."],
};

/** @param {Visit} visit */
export async function joinScreen({ id }) {
  const invitation = await followLink(id, (key) => api.invitation(key));
  if (invitation) return invitationScreen(id, invitation);
  return deadLink("game", "the game is no longer kept", linkButton("#/races", "Start a race"));
}

/** For the address of a game that is not the player's. @param {Visit} visit @param {unknown} error */
export async function othersGameScreen({ id, signal }, error) {
  const invitation = await followLink(id, (key) => api.invitation(key));
  const isSignedOut = !hasCode(error, "game_not_found");
  // Someone who is signed out may be one of its players, and is better asked to sign in.
  if (invitation && !signal.aborted && (invitation.status === "open" || !isSignedOut)) {
    history.replaceState(null, "", `#/join/${id}`);
    return invitationScreen(id, invitation);
  }
  if (isSignedOut) throw error;
  return notice(
    "Not one of your games",
    "A game opens only for its players. If it is over, anyone with its link can watch the replay.",
    linkButton(`#/replay/${id}`, "Look for its replay"),
    linkButton("#/", "Back to the games"),
  );
}

/** @param {string} gameKey @param {Invitation} invitation */
async function invitationScreen(gameKey, invitation) {
  const { host, players, status, preset } = invitation;
  const kind = requireKind(invitation.kind);
  const isPlayer = players.some((name) => isMe({ name }));
  const [title, lead] = isPlayer ? ["You’re in this game", " set it up."] : WORDS[status];

  async function join() {
    try {
      await enter(() => api.join(gameKey));
    } catch (error) {
      if (!hasCode(error, "late_join", "game_full", "game_finished", "game_expired")) throw error;
      reloadScreen();
    }
  }

  function waysOn() {
    if (isPlayer) return [linkButton(`#/game/${gameKey}`, "Open the game")];
    if (status === "open")
      return [button("Join the game", join, PRIMARY), linkButton("#/", "Not now")];
    const settings = preset ? { kind: kind.name, preset } : usualSettings(kind);
    return [
      button("Start your own", () => start(settings), PRIMARY),
      status === "finished" && linkButton(`#/replay/${gameKey}`, "Replay"),
    ];
  }

  const about = h("p", {}, `${presetName(invitation)}. ${kind.rivals?.invitation ?? ""}`);
  return h(
    "div",
    { class: "notice" },
    heading(title, playerName(host ?? ""), lead),
    gameCard(kind, about, roster(players, host), row(...waysOn())),
  );
}

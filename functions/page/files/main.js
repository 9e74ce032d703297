// Shows the screen that the address names: `#/SCREEN/ID?QUERY`.

import { ApiError, hasCode } from "puzzlebox-client";
import { drawReminder } from "./account/reminder.js";
import { findNewKey } from "./account/replacement.js";
import { api, checkNameIfDue, currentUser, setUser } from "./account/session.js";
import { askForKey, ensureUser } from "./account/sign-in.js";
import { gameScreen } from "./screens/game.js";
import { homeScreen } from "./screens/home.js";
import { byId, fill, focusStart, linkButton, notice } from "./ui/dom.js";
import { button, clearError, PRIMARY, sentence, showConnection } from "./ui/feedback.js";
import { SITE_NAME } from "./ui/site.js";
import { dropSlips } from "./ui/slips.js";

/** Those that a game does not need are fetched when first visited.
 * @type {Map<string, (visit: Visit) => Promise<HTMLElement>>} */
const SCREENS = new Map([
  ["", homeScreen],
  ["game", gameScreen],
  ["join", async (visit) => (await import("./screens/join.js")).joinScreen(visit)],
  ["races", async () => (await import("./screens/race/setup.js")).setupScreen()],
  ["race", async (visit) => (await import("./screens/race/screen.js")).raceScreen(visit)],
  ["match", async (visit) => (await import("./screens/race/match.js")).matchScreen(visit)],
  ["groups", async () => (await import("./screens/groups/list.js")).groupsScreen()],
  ["group", async (visit) => (await import("./screens/groups/group.js")).groupScreen(visit)],
  ["daily", async (visit) => (await import("./screens/daily.js")).dailyScreen(visit)],
  ["rankings", async (visit) => (await import("./screens/rankings.js")).rankingsScreen(visit)],
  ["replay", async (visit) => (await import("./screens/replay/screen.js")).replayScreen(visit)],
  [
    "account",
    async (visit) => (await import("./screens/account/overview.js")).accountScreen(visit),
  ],
  ["devices", async (visit) => (await import("./screens/devices/list.js")).devicesScreen(visit)],
  ["players", async (visit) => (await import("./screens/players/profile.js")).profileScreen(visit)],
  [
    "operator",
    async (visit) => (await import("./screens/operator/screen.js")).operatorScreen(visit),
  ],
  ["api", async () => (await import("./screens/reference.js")).referenceScreen()],
]);

/** The screens that have no link of their own in the header, and the one that they come under. */
const SECTIONS = new Map([
  ["game", ""],
  ["join", ""],
  ["races", ""],
  ["race", ""],
  ["match", ""],
  ["groups", "rankings"],
  ["group", "rankings"],
  ["devices", "account"],
  ["players", "rankings"],
]);

const main = byId("main");
let visiting = new AbortController();

async function showScreen() {
  visiting.abort();
  visiting = new AbortController();
  const { signal } = visiting;
  const [path, query] = location.hash.split("?");
  const [, name = "", id = ""] = path.split("/");
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  for (const link of document.querySelectorAll(".top nav a")) {
    const isHere = link.getAttribute("href") === `#/${SECTIONS.get(name) ?? name}`;
    link.setAttribute("aria-current", isHere ? "page" : "false");
  }
  clearError();
  main.inert = true;
  const visit = { id, query: new URLSearchParams(query), signal };
  const screen = await (SCREENS.get(name) ?? missingScreen)(visit)
    .catch((error) => explainBan(error, visit))
    .catch(failureScreen);
  if (signal.aborted) return;

  fill(main, screen);
  main.inert = false;
  scrollTo(0, 0);
  document.title = name ? `${screenTitle()} · ${SITE_NAME}` : SITE_NAME;
  focusStart();
  checkNameIfDue();
}

function screenTitle() {
  const title = main.querySelector("h1");
  // These two characters are plain text's `bdi`.
  return title?.querySelector("bdi") ? `\u2068${title.textContent}\u2069` : title?.textContent;
}

async function missingScreen() {
  return notice(
    "Nothing here",
    "This address leads nowhere.",
    linkButton("#/", "Back to the games"),
  );
}

/** Passes any other failure on. @param {unknown} error @param {Visit} visit */
async function explainBan(error, visit) {
  if (!hasCode(error, "banned")) throw error;
  return (await import("./screens/account/banned.js")).bannedScreen(error, visit);
}

/** @param {unknown} error */
function failureScreen(error) {
  const code = error instanceof ApiError ? error.code : "";
  const back = linkButton("#/", "Back to the games");
  if (code === "unknown_key") {
    return notice(
      "Your key no longer works",
      "It was replaced or revoked on another device, or its account was deleted.",
      button("Enter the new key", thenShow(askForKey), PRIMARY),
      button(
        "Sign out",
        thenShow(() => setUser(undefined)),
      ),
    );
  }
  if (code === "missing_key" && !currentUser()) {
    return notice(
      "Who’s playing?",
      "Pick a name, or bring your key from another device.",
      button("Pick a name", thenShow(ensureUser), PRIMARY),
      button("Sign in with a key", thenShow(askForKey)),
    );
  }
  // Only a reload mends a module that failed to load, or that a newer version has replaced.
  const again = button("Try again", code ? showScreen : () => location.reload(), PRIMARY);
  return notice("That didn’t work", sentence(error), again, back);
}

/** @param {() => unknown} action */
const thenShow = (action) => async () => {
  if ((await action()) !== false) await showScreen();
};

function adoptUser() {
  const user = currentUser();
  api.key = user?.key;
  fill(byId("who"), user?.name ?? "Sign in");
  drawReminder();
}

api.findNewKey = findNewKey;
api.onRetrying = showConnection;
dropSlips();
addEventListener("userchange", adoptUser);
addEventListener("hashchange", showScreen);
document.addEventListener("visibilitychange", checkNameIfDue);
// Another tab signed in or out, or changed what is known of the player.
addEventListener("storage", () => {
  const isSameKey = currentUser()?.key === api.key;
  dispatchEvent(new Event("userchange"));
  if (!isSameKey) showScreen();
});
adoptUser();
showScreen();

// The player's statistics, history, key and data.

import { ApiError, isOver } from "../client/api.js";
import { api, currentUser, isUnknownKey, setUser } from "../client/session.js";
import { findKind, presetName, titleOf, variantName } from "../games/catalog.js";
import {
  card,
  field,
  figures,
  fill,
  h,
  heading,
  note,
  playerName,
  row,
  select,
  table,
  tableRow,
} from "../ui/dom.js";
import { ask, button, copyButton, toast } from "../ui/feedback.js";
import { pagedTable } from "../ui/paged-table.js";
import { capital, counted, exactTime } from "../ui/words.js";

/** @typedef {import("../client/session.js").User} User */

const DANGER = { class: "button danger" };

export async function accountScreen() {
  const user = currentUser();
  if (!user) throw new ApiError(401, "missing_key", "nobody is signed in");
  try {
    const [profile, games] = await Promise.all([api.profile(), historyCard()]);
    return overview(user, profile, games);
  } catch (error) {
    if (!(user.deleting && isUnknownKey(error))) throw error;
    const title = heading("Your account is being deleted", "That was interrupted before its end.");
    const finish = button("Finish deleting", () => deleteForGood(user), DANGER);
    return h("div", { class: "notice" }, title, row(finish));
  }
}

/** @param {User} user @param {Profile} profile @param {HTMLElement} games */
function overview(user, profile, games) {
  const since = new Date(profile.created_at).toLocaleDateString("en", { dateStyle: "long" });
  return h(
    "div",
    { class: "stack" },
    heading(profile.name, `Playing since ${since}.`),
    h(
      "div",
      { class: "columns" },
      h("div", { class: "stack" }, statisticsCard(profile), games),
      h("div", { class: "stack" }, streaksCard(profile), keyCard(user), dataCard(user)),
    ),
  );
}

/** @param {string} kind @param {string} detail */
const gameName = (kind, detail) =>
  h(
    "span",
    { class: `game-name ${kind}` },
    h("span", { class: "dot" }),
    h("b", {}, titleOf(kind)),
    h("small", {}, detail),
  );

/** @param {Profile} profile */
function statisticsCard({ points, stats }) {
  /** @param {"played" | "won"} name */
  const total = (name) => stats.reduce((sum, it) => sum + it[name], 0);
  const rows = stats.map(({ kind, preset, played, won, best_time_ms: best }) =>
    tableRow(
      gameName(kind, presetName({ kind, preset })),
      played,
      won,
      best === null ? "–" : exactTime(best),
    ),
  );
  return card(
    "Statistics",
    figures([
      ["Points", points.toLocaleString("en")],
      ["Played", total("played")],
      ["Won", total("won")],
    ]),
    rows.length > 0 && table(["Game", "Played", "Won", "Best"], h("tbody", {}, rows)),
  );
}

/** @param {Profile} profile */
function streaksCard({ streaks }) {
  const rows = streaks.map(({ kind, current, longest }) =>
    tableRow(titleOf(kind), counted(current, "day"), counted(longest, "day")),
  );
  return card("Daily streaks", table(["Game", "Now", "Longest"], h("tbody", {}, rows)));
}

/** @param {GameSummary} game */
function historyRow(game) {
  const when = new Date(game.created_at).toLocaleDateString("en", {
    month: "short",
    day: "numeric",
  });
  const [screen, label] = isOver(game) ? ["replay", "Replay"] : ["game", "Resume"];
  const score = `${exactTime(game.elapsed_ms)}${game.points ? ` · +${game.points}` : ""}`;
  return tableRow(
    gameName(game.kind, `${variantName(game)} · ${when}`),
    h(
      "span",
      {},
      h("span", { class: `badge ${game.status}` }, capital(game.status)),
      game.status === "won" && h("small", {}, score),
    ),
    findKind(game.kind) && h("a", { href: `#/${screen}/${game.game_key}` }, label),
  );
}

async function historyCard() {
  const filter = select(
    [
      ["", "All games"],
      ["unfinished", "Unfinished"],
      ["finished", "Finished"],
    ],
    "",
  );
  filter.setAttribute("aria-label", "Games to show");
  const list = pagedTable(["Game", "Result", "Open"]);
  const warning = h("p", { class: "note", role: "status", hidden: true });
  const show = () => {
    /** The keys from every page so far. @type {Set<string>} */
    const unread = new Set();
    const status = filter.value;
    return list.show(async (cursor) => {
      const {
        games,
        unreadable = [],
        next_cursor,
      } = await api.history({ status, limit: 10, cursor });
      for (const { game_key } of unreadable) unread.add(game_key);
      if (status === filter.value) {
        fill(
          warning,
          `This list leaves out ${counted(unread.size, "game")} that the server cannot read.`,
        );
        warning.hidden = unread.size === 0;
      }
      return { rows: games.map(historyRow), next_cursor };
    }, "No games here yet.");
  };
  filter.onchange = show;
  await show();
  return card("History", row(filter), list.element, warning);
}

/** @param {User} user */
function keyCard(user) {
  const key = h("input", {
    type: "password",
    readonly: true,
    value: user.key,
    "aria-label": "Your key",
  });
  const reveal = button("Show", () => {
    key.type = key.type === "password" ? "text" : "password";
    reveal.textContent = key.type === "password" ? "Show" : "Hide";
  });
  const replace = async () => {
    const replaced = await ask({
      title: "Replace your key?",
      body: [
        h("p", {}, "The old key stops working at once. Your other devices will need the new one."),
      ],
      accept: "Replace the key",
      danger: true,
      submit: async () => setUser({ ...user, key: (await api.replaceKey()).user_key }),
    });
    if (!replaced) return;
    const next = keyCard(/** @type {User} */ (currentUser()));
    element.replaceWith(next);
    next.querySelector("input")?.focus();
    toast("This browser now has your new key.");
  };
  const signOut = () =>
    ask({
      title: "Sign out?",
      body: [
        h(
          "p",
          {},
          "Your key is the only way back in. Copy it first, unless another device has it.",
        ),
      ],
      accept: "Sign out",
      danger: true,
      submit: leave,
    });
  const element = card(
    "Your key",
    note("It is your only sign-in, and this browser keeps it. Copy it to play on another device."),
    key,
    row(copyButton("Copy key", user.key), reveal),
    row(button("Replace key", replace), button("Sign out", signOut)),
  );
  return element;
}

/** @param {User} user */
function dataCard(user) {
  const download = async () => {
    const json = JSON.stringify(await api.exportAccount(), null, 2);
    const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
    h("a", { href, download: "puzzlebox-export.json" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  const confirmDeletion = () => {
    const word = h("input", { required: true, autocomplete: "off", autocapitalize: "none" });
    return ask({
      title: "Delete your account?",
      body: [
        h(
          "p",
          {},
          "This removes ",
          playerName(user.name),
          " with every game, point and ranking. It can’t be undone.",
        ),
        field("Type “delete” to confirm", word),
      ],
      accept: "Delete for good",
      danger: true,
      submit: () => {
        if (word.value.trim().toLowerCase() !== "delete") throw new Error("type “delete” to go on");
        return deleteForGood(user);
      },
    });
  };
  return card(
    "Your data",
    note("Take a copy of everything stored about you, or remove it all."),
    row(button("Export", download), button("Delete account", confirmDeletion, DANGER)),
  );
}

/** The key is kept until the end, since only it can finish an interrupted deletion.
 * @param {User} user */
async function deleteForGood(user) {
  setUser({ ...user, deleting: true });
  try {
    await api.deleteAccount();
  } catch (error) {
    // An earlier try succeeded, and its answer was lost.
    if (!isUnknownKey(error)) throw error;
  }
  leave();
  toast("Your account is deleted.");
}

function leave() {
  setUser(undefined);
  location.hash = "#/";
}

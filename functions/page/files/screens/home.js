// The first screen: the games, and the unfinished ones.

import { api, currentUser } from "../account/session.js";
import { findKind, KINDS, presetName, titleOf, variantName } from "../games/catalog.js";
import { chooseGame, start, usualSettings } from "../play/start.js";
import { card, h, heading, linkButton, note, row } from "../ui/dom.js";
import { button, PRIMARY } from "../ui/feedback.js";
import { gameAddress } from "../ui/links.js";
import { counted, shortDate, timeOfDay } from "../ui/words.js";

const HOW_MANY = ["Two", "Three", "Four", "Five", "Six"][KINDS.length - 2] ?? "The";
const MOST_TO_CARRY_ON = 6;

/** @param {Kind} kind @param {Child[]} content */
export function gameCard(kind, ...content) {
  const picture = h(
    "div",
    { class: "picture", "aria-hidden": "true" },
    h("div", {}, kind.picture()),
  );
  const text = h("div", { class: "text" }, h("h2", {}, kind.title), content);
  return h("section", { class: `game-card ${kind.name}` }, picture, text);
}

export async function homeScreen() {
  const cards = KINDS.map((kind) => {
    const { title, pitch } = kind;
    const settings = usualSettings(kind);
    const label = `Play ${presetName(settings).toLowerCase()}`;
    const play = button(label, () => start(settings), {
      ...PRIMARY,
      "aria-label": `${label} ${title}`,
    });
    const options = button("Options", () => chooseGame(kind), { "aria-label": `${title} options` });
    return gameCard(kind, h("p", {}, pitch), row(play, options));
  });
  const resume = h("div", { class: "resume" });
  // The games can be started without this list, so it is not waited for, nor missed if it fails.
  if (currentUser())
    unfinishedGames().then(
      (list) => resume.append(...list),
      () => {},
    );
  return h(
    "div",
    { class: "stack" },
    h(
      "div",
      { class: "hero" },
      heading(
        `${HOW_MANY} classics. One more go.`,
        "Race the clock, your friends, or the whole world in ",
        h("a", { href: "#/daily" }, "today’s dailies"),
        ".",
      ),
    ),
    h("div", { class: "cards" }, cards),
    card(
      "Play together",
      note("Race on the same puzzle, or compare your best times within a group."),
      row(
        linkButton("#/races", "Race friends"),
        linkButton("#/match", "Quick match"),
        linkButton("#/groups", "Groups"),
      ),
    ),
    resume,
  );
}

async function unfinishedGames() {
  const { games, next_cursor } = await api.history({ status: "unfinished", limit: 100 });
  const playable = games.filter((game) => findKind(game.kind));
  const untouched = playable.filter(isUntouched);
  // One untouched game is as good as another of its sort, and none pushes out one that is begun.
  const newestOfEach = untouched.filter(
    (game) => game === untouched.find((it) => gameLabel(it) === gameLabel(game)),
  );
  const begun = playable.filter((game) => !isUntouched(game));
  const shown = [...begun, ...newestOfEach].slice(0, MOST_TO_CARRY_ON);
  if (shown.length === 0) return [];
  const hasMore = next_cursor || shown.length < playable.length;
  const all = h("a", { href: "#/account?games=unfinished" }, "All unfinished games");
  return [card("Carry on", row(...shown.map(resumeLink)), hasMore && note(all))];
}

/** @param {GameSummary} game */
const isUntouched = ({ moves_made, players, race_key, daily, ranked }) =>
  moves_made === 0 && players.length === 1 && !race_key && !(daily && ranked);

/** @param {GameSummary} game */
const gameLabel = (game) => `${titleOf(game.kind)} · ${variantName(game)}`;

/** @param {GameSummary} game */
function resumeLink(game) {
  const { moves_made, created_at } = game;
  const moves = moves_made > 0 ? counted(moves_made, "move") : "No moves yet";
  const detail = `${moves} · ${shortDate(created_at)}, ${timeOfDay(created_at)}`;
  return h(
    "a",
    { class: `button ${game.kind}`, href: gameAddress(game) },
    h("span", { class: "dot" }),
    h("span", {}, gameLabel(game), h("small", {}, detail)),
  );
}

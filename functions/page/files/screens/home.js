// The first screen: the games, and the unfinished ones.

import { api, currentUser } from "../account/session.js";
import { findKind, KINDS, presetName, titleOf, variantName } from "../games/catalog.js";
import { chooseGame, start, usualSettings } from "../play/start.js";
import { card, h, heading, linkButton, note, row } from "../ui/dom.js";
import { button, PRIMARY } from "../ui/feedback.js";
import { gameAddress } from "../ui/links.js";

const HOW_MANY = ["Two", "Three", "Four", "Five", "Six"][KINDS.length - 2] ?? "The";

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
  const { games } = await api.history({ status: "unfinished", limit: 6 });
  const links = games
    .filter((game) => findKind(game.kind))
    .map((game) =>
      h(
        "a",
        { class: `button ${game.kind}`, href: gameAddress(game) },
        h("span", { class: "dot" }),
        `${titleOf(game.kind)} · ${variantName(game)}`,
      ),
    );
  return links.length > 0 ? [card("Carry on", row(...links))] : [];
}

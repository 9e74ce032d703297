// The Mastermind board.

import { fill, h, icon, playerName } from "../../ui/dom.js";
import { announce } from "../../ui/feedback.js";
import { counted } from "../../ui/words.js";

/** @type {Record<string, string>} */
const COLORS = {
  R: "red",
  B: "blue",
  G: "green",
  Y: "yellow",
  O: "orange",
  P: "purple",
  C: "cyan",
  M: "magenta",
};

/** @param {string} code */
export const spoken = (code) => [...code].map((letter) => COLORS[letter]).join(", ");

/** @param {Guess} guess */
export const spokenScore = ({ exact, near }) => `${exact} exact, ${near} near`;

/** @param {string} code */
export function pegs(code) {
  const each = [...code].map((letter) => h("span", { class: `peg ${COLORS[letter]}` }, letter));
  return h("span", { class: "pegs", role: "img", "aria-label": spoken(code) }, each);
}

/** @param {Guess | {code: string, player?: undefined}} guess Without a score until the server gives it.
 * @param {number} index */
function guessRow(guess, index) {
  const { code, player } = guess;
  const isScored = "exact" in guess;
  const pins = [...code].map((_, at) => {
    const isNear = isScored && at < guess.exact + guess.near;
    return h("i", { class: isScored && at < guess.exact ? "exact" : isNear ? "near" : "" });
  });
  const label = isScored ? spokenScore(guess) : "being scored";
  return h(
    "li",
    { class: `guess ${isScored ? "" : "unscored"}` },
    h("span", { class: "turn" }, index + 1),
    pegs(code),
    h("span", { class: "pins", role: "img", "aria-label": label, title: label }, pins),
    player && h("span", { class: "by" }, playerName(player)),
  );
}

/** @param {CodeState} first @param {(move: CodeMove) => void} [play]
 * @returns {Board<CodeState, CodeMove, CodeHint>} */
export function mastermindBoard(first, play) {
  const secret = h("div", { class: "guess secret" });
  const history = h("ol", { class: "guesses", "aria-label": "Guesses", tabindex: 0 });
  const composer = play && guessComposer(first, play);
  const count = h("b");
  const size = { "--pegs": first.pegs, "--pin-cols": Math.ceil(first.pegs / 2) };
  let drawn = "";

  return {
    element: h("div", { class: "code-board", ...size }, secret, history, composer?.element),
    gauge: h("p", { class: "gauge" }, h("span", {}, "Guesses "), count),
    press: composer?.press,

    draw({ state, playable, pending = [] }) {
      if (composer) composer.element.hidden = !playable;
      const guesses = [...state.guesses, ...pending.map(({ guess }) => ({ code: guess }))];
      // A rival's progress must not scroll the list away from what the player is reading.
      const content = `${state.guesses.length} ${pending.length} ${state.secret}`;
      if (drawn === content) return;
      drawn = content;
      const covers = Array.from({ length: state.pegs }, () => h("span", { class: "peg" }, "?"));
      const covered = h("span", { class: "pegs", role: "img", "aria-label": "hidden" }, covers);
      fill(
        secret,
        h("span"),
        state.secret ? pegs(state.secret) : covered,
        h("span", { class: "turn" }, "Secret"),
      );
      fill(count, guesses.length);
      fill(history, guesses.map(guessRow));
      history.hidden = guesses.length === 0;
      requestAnimationFrame(() => history.scrollTo(0, history.scrollHeight));
    },

    narrate: ({ guesses }) =>
      `Guess ${guesses.length}: ${spokenScore(guesses[guesses.length - 1])}.`,

    explain: ({ move, candidates }) => [
      h(
        "p",
        {},
        candidates === null
          ? "Try this next:"
          : `${counted(candidates, "secret still fits", "secrets still fit")}. Try:`,
      ),
      pegs(move.guess),
    ],
  };
}

/** The row being put together, and the colours to fill it from.
 * @param {CodeState} state @param {(move: CodeMove) => void} play */
function guessComposer({ pegs: length, colors }, play) {
  const draft = Array(length).fill("");
  let cursor = 0;
  const slots = draft.map((_, at) => h("button", { tabindex: -1, onclick: () => moveTo(at) }));
  const help = "Your guess. Type the colours’ letters, then press Enter.";
  const line = h(
    "div",
    { class: "pegs", role: "group", "aria-label": help, tabindex: 0, "data-start": true },
    slots,
  );
  const erase = h(
    "button",
    { class: "button tool", "aria-label": "Erase a peg", onclick: back },
    icon("erase"),
  );
  const submit = h("button", { class: "button primary", onclick: guess }, "Guess");
  const palette = [...colors].map((letter) =>
    h(
      "button",
      { class: `peg ${COLORS[letter]}`, "aria-label": COLORS[letter], onclick: () => put(letter) },
      letter,
    ),
  );
  const problem = h("p", { class: "problem", role: "alert" });
  /** Enter after a click is for the guess, and not for that button again. @param {MouseEvent} event */
  const onclick = ({ detail }) => detail > 0 && line.focus({ preventScroll: true });
  const element = h(
    "div",
    { class: "composer", onclick },
    h("div", { class: "guess" }, h("span"), line, erase),
    h(
      "div",
      { class: "palette", role: "group", "aria-label": "Colours", "--colors": colors.length },
      palette,
    ),
    submit,
    problem,
  );

  /** @param {number} at One past the last slot when the row is full. */
  function moveTo(at) {
    cursor = Math.max(0, Math.min(length, at));
    slots.forEach((slot, index) => {
      const color = COLORS[draft[index]] ?? "empty";
      slot.className = `peg ${color} ${index === cursor ? "cursor" : ""}`;
      slot.setAttribute("aria-label", `Peg ${index + 1}: ${color}`);
      fill(slot, draft[index]);
    });
    fill(problem);
    submit.setAttribute("aria-disabled", String(draft.includes("")));
  }

  /** @param {string} letter */
  function put(letter) {
    if (cursor === length) return;
    draft[cursor] = letter;
    announce(`Peg ${cursor + 1}: ${COLORS[letter]}`);
    moveTo(cursor + 1);
  }

  function back() {
    const at = draft[cursor] ? cursor : Math.max(0, cursor - 1);
    draft[at] = "";
    moveTo(at);
  }

  function guess() {
    if (draft.includes("")) {
      moveTo(draft.indexOf(""));
      fill(problem, `A guess needs all ${length} pegs.`);
      return;
    }
    play({ guess: draft.join("") });
    draft.fill("");
    moveTo(0);
  }

  /** Enter is for the control that has the focus, unless that is a colour and no peg is left. */
  const entersGuess = () =>
    document.activeElement?.matches(".peg")
      ? cursor === length
      : !document.activeElement?.matches("a, button");

  /** @param {string} key */
  function press(key) {
    if (key.length === 1 && colors.includes(key.toUpperCase())) put(key.toUpperCase());
    else if (key === "Backspace") back();
    else if (key === "ArrowLeft" || key === "ArrowRight")
      moveTo(cursor + (key === "ArrowLeft" ? -1 : 1));
    else if (key === "Enter" && entersGuess()) guess();
    else return false;
    line.focus();
    return true;
  }

  moveTo(0);
  return { element, press };
}

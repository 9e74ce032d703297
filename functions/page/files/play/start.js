// Choosing a game and going to it.

import { ensureUser } from "../account/sign-in.js";
import { hasCode } from "../client/api.js";
import { api } from "../client/session.js";
import { browserShelf } from "../client/shelf.js";
import { presetName, requireKind } from "../games/catalog.js";
import { ask } from "../ui/dialog.js";
import { field, h, note } from "../ui/dom.js";

/** @type {Game | undefined} */
let justOpened;

/** Goes to the game that `request` gives, with a name picked first. @param {() => Promise<Game>} request */
export async function enter(request) {
  if (!(await ensureUser())) return;
  try {
    justOpened = await request();
    location.hash = `#/game/${justOpened.game_key}`;
  } catch (error) {
    if (!hasCode(error, "unknown_key", "banned")) throw error;
    // That screen says what became of the key or the account, and what can be done.
    location.hash = "#/account";
  }
}

/** Spares the game's screen a request, once. @param {string} gameKey */
export function takeOpened(gameKey) {
  const game = justOpened;
  justOpened = undefined;
  return game?.game_key === gameKey ? game : undefined;
}

/** @param {Settings} settings @param {AbortSignal} [signal] */
export const start = (settings, signal) => enter(() => api.newGame(settings, { signal }));

/** What starts another game like this one. @param {Game} game @returns {Settings} */
export function settingsLike({ kind: name, preset, state }) {
  const kind = requireKind(name);
  const { switches = [] } = kind;
  const on = switches.filter((it) => state[it.name]);
  const size = preset
    ? { preset: switches.reduce((plain, { suffix }) => plain.replace(suffix, ""), preset) }
    : (kind.settingsLike?.(state) ?? usualSettings(kind));
  return { kind: name, ...size, ...Object.fromEntries(on.map((it) => [it.name, true])) };
}

/** What the player last chose. @param {Kind} kind @returns {Settings} */
export const usualSettings = ({ name, presets }) =>
  browserShelf.get(name) ?? { kind: name, preset: Object.keys(presets)[0] };

/** @param {HTMLElement} input @param {string} label @param {string} detail */
const choice = (input, label, detail) =>
  h("label", { class: "choice" }, input, h("b", {}, label), h("span", {}, detail));

/** Offers the presets and custom settings, and starts the game chosen. @param {Kind} kind */
export async function chooseGame(kind) {
  if (!(await ensureUser())) return;
  const usual = usualSettings(kind);
  const sizes = { ...kind.presets, ...(kind.fields && { custom: "Your own, unranked" }) };
  const choices = Object.entries(sizes).map(([value, size]) => {
    const checked = value === (usual.preset ?? "custom");
    const radio = h("input", { type: "radio", name: "preset", value, checked, autofocus: checked });
    return choice(radio, presetName({ kind: kind.name, preset: value }), size);
  });
  const numbers = Object.entries(kind.fields ?? {}).map(([name, it]) =>
    field(it.label, h("input", { type: "number", name, value: usual[name] ?? it.usual })),
  );
  const switches = (kind.switches ?? []).map(({ name, label, detail }) =>
    choice(h("input", { type: "checkbox", name, checked: Boolean(usual[name]) }), label, detail),
  );
  const presets = h("fieldset", { "aria-label": "Size" }, choices);
  const custom = h("fieldset", { class: "numbers", "aria-label": "Custom settings" }, numbers);
  const chosen = () => /** @type {HTMLInputElement} */ (presets.querySelector(":checked")).value;
  presets.onchange = () => {
    custom.disabled = chosen() !== "custom";
  };
  custom.disabled = chosen() !== "custom";

  await ask({
    title: `New ${kind.title} game`,
    body: [presets, custom, ...switches, kind.startNote && note(kind.startNote)],
    accept: "Start",
    // The game on the server judges the settings, and the dialog shows its words.
    novalidate: true,
    doubt: "The game may have been started. If so, it is under “Carry on” on the Play screen.",
    submit: async (signal) => {
      /** @type {Settings} */
      const settings = { kind: kind.name, ...(custom.disabled && { preset: chosen() }) };
      for (const input of presets.form?.querySelectorAll("input") ?? []) {
        if (input.matches("[type=number]:enabled")) settings[input.name] = input.value;
        if (input.matches("[type=checkbox]:checked")) settings[input.name] = true;
      }
      await start(settings, signal);
      browserShelf.set(kind.name, settings);
    },
  });
}

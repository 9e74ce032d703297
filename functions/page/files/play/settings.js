// The fields that choose a game's preset or custom settings.

import { presetName } from "../games/catalog.js";
import { choice, field, h } from "../ui/dom.js";

/** `read` leaves out the settings in a disabled fieldset. `reword` passes the server's refusal on,
 * with the fields' labels in place of their names in the API.
 * @param {Kind} kind @param {Settings} usual What is chosen at first. */
export function settingsFields(kind, usual) {
  const sizes = { ...kind.presets, ...(kind.fields && { custom: "Your own, unranked" }) };
  const choices = Object.entries(sizes).map(([value, size]) => {
    const checked = value === (usual.preset ?? "custom");
    const radio = h("input", { type: "radio", name: "preset", value, checked, autofocus: checked });
    return choice(radio, presetName({ kind: kind.name, preset: value }), size);
  });
  const numbers = Object.entries(kind.fields ?? {}).map(([name, it]) =>
    field(it.label, h("input", { type: "number", name, value: usual[name] ?? it.usual })),
  );
  const boxes = (kind.switches ?? []).map(({ name, label, detail }) =>
    choice(h("input", { type: "checkbox", name, checked: Boolean(usual[name]) }), label, detail),
  );
  const presets = h("fieldset", { "aria-label": "Size" }, choices);
  const custom = h("fieldset", { class: "numbers", "aria-label": "Custom settings" }, numbers);
  const switches = h("fieldset", { "aria-label": "Rules" }, boxes);
  const chosen = () => /** @type {HTMLInputElement} */ (presets.querySelector(":checked")).value;
  presets.onchange = () => {
    custom.disabled = chosen() !== "custom";
  };
  custom.disabled = chosen() !== "custom";

  function read() {
    /** @type {Settings} */
    const settings = { kind: kind.name, ...(custom.disabled && { preset: chosen() }) };
    for (const input of [custom, switches].flatMap((it) => [...it.querySelectorAll("input")])) {
      if (input.matches("[type=number]:enabled")) settings[input.name] = input.value;
      if (input.matches(":checked:enabled")) settings[input.name] = true;
    }
    return settings;
  }

  /** @param {Error} error @returns {never} */
  function reword(error) {
    /** @param {string} name */
    function labelOf(name) {
      const box = kind.switches?.find((it) => it.name === name);
      return box ? `“${box.label}”` : (kind.fields?.[name]?.label?.toLowerCase() ?? name);
    }
    error.message = error.message.replace(/^(\w+):/, "$1").replace(/\w+/g, labelOf);
    throw error;
  }

  return { presets, custom, switches, read, reword };
}

// Where a name is typed.

import { h } from "../ui/dom.js";

/** It has no `maxlength`, which counts UTF-16 units and would refuse names that the server takes.
 * @param {string} [value] */
export const nameInput = (value) =>
  h("input", {
    required: true,
    autocomplete: "nickname",
    spellcheck: "false",
    dir: "auto",
    value,
    "data-refusals": "name_blocked name_taken",
  });

// Setting a daily ahead: `#/operator/dailies`.

import { KINDS, titleOf } from "../../games/catalog.js";
import { addDays, askToday } from "../../play/calendar.js";
import { card, field, h, note, row, select } from "../../ui/dom.js";
import { admin } from "./admin.js";
import { inlineForm, reasonField } from "./parts.js";

export async function dailiesSection() {
  const { today } = await askToday();
  const kind = select(
    KINDS.map((it) => [it.name, it.title]),
    KINDS[0].name,
  );
  const date = h("input", { type: "date", required: true, min: today, value: addDays(today, 1) });
  const layout = h("textarea", { required: true, rows: 6, spellcheck: "false", class: "code" });
  const reason = reasonField();
  const fields = [
    row(field("Game", kind), field("Day", date)),
    field("Layout", layout),
    reason.element,
  ];
  const form = inlineForm(fields, "Set the daily", async () => {
    const puzzle = { ...readPuzzle(layout.value), ...reason.why() };
    const daily = await admin.setDaily(kind.value, date.value, puzzle);
    return `The ${titleOf(daily.kind)} daily of ${daily.date} is set.`;
  });
  const help = note(
    "Paste a line of ",
    h("code", {}, "puzzlebox generate"),
    ", or a layout as JSON. A daily can be set, and set again, until somebody starts it.",
  );
  return [card("Set a daily", help, form)];
}

/** The server judges the layout, and whether a line is of the chosen game. @param {string} text */
function readPuzzle(text) {
  try {
    const json = JSON.parse(text);
    return json?.layout ? { kind: json.kind, layout: json.layout } : { layout: json };
  } catch {
    throw new Error("the layout is not valid JSON");
  }
}

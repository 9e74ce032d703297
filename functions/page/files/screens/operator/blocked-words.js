// The words that no new name may hold: `#/operator/words`.

import { card, field, h, note } from "../../ui/dom.js";
import { counted } from "../../ui/words.js";
import { admin } from "./admin.js";
import { inlineForm, reasonField } from "./parts.js";

export async function blockedWordsSection() {
  const { words } = await admin.blockedWords();
  const list = h(
    "textarea",
    { rows: 10, spellcheck: "false", autocapitalize: "none" },
    words.join("\n"),
  );
  const reason = reasonField();
  const fields = [field("Words, one on each line", list), reason.element];
  const form = inlineForm(fields, "Save the list", async () => {
    const lines = list.value.split("\n").map((line) => line.trim());
    const saved = await admin.setBlockedWords({ words: lines.filter(Boolean), ...reason.why() });
    list.value = saved.words.join("\n");
    reason.clear();
    return `Saved. The list has ${counted(saved.words.length, "word")}.`;
  });
  const help = note(
    "No new name may hold one of these, in any case or in letters that look alike. ",
    "Names already taken stay until you rename them.",
  );
  return [card("Blocked words", help, form)];
}

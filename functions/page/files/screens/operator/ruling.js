// A win's verdict with its reasons, and the buttons that overrule it.

import { explainVerdict, verdictBadge } from "../../play/fair-play.js";
import { card, fill, h, note, row } from "../../ui/dom.js";
import { toast, whileBusy } from "../../ui/feedback.js";
import { capital } from "../../ui/words.js";
import { admin } from "./admin.js";
import { reasonField } from "./parts.js";

/** @type {Verdict[]} */
const VERDICTS = ["fair", "suspect", "unfair", "void"];

/** @param {string} gameKey @param {FairPlay} first
 * @param {(fairPlay: FairPlay) => unknown} [onRuling] */
export function rulingCard(gameKey, first, onRuling) {
  const standing = h("div", { class: "parts" });
  const reason = reasonField("Reason (optional, and public)");
  /** @param {FairPlay} fairPlay */
  const draw = (fairPlay) => fill(standing, row(verdictBadge(fairPlay)), explainVerdict(fairPlay));

  /** @param {Verdict} verdict */
  async function rule(verdict) {
    const { fair_play } = await admin.setVerdict(gameKey, { verdict, ...reason.why() });
    draw(fair_play);
    reason.clear();
    toast(`The win is now ${fair_play.verdict}.`);
    await onRuling?.(fair_play);
  }

  // They are busy together, so that two verdicts cannot race.
  const choices = VERDICTS.map((verdict) => {
    // The second click of a double one could land on the next win in the queue.
    const onclick = (/** @type {MouseEvent} */ { detail }) =>
      detail < 2 && whileBusy(buttons, () => rule(verdict));
    return h("button", { type: "button", class: "button", onclick }, capital(verdict));
  });
  /** @type {HTMLElement} */
  const buttons = h("fieldset", { class: "rulings", "aria-label": "New verdict" }, choices);
  draw(first);
  return card(
    "Verdict",
    standing,
    reason.element,
    buttons,
    note("Unfair takes a win out of the fair rankings. Void takes it out of all, with its points."),
  );
}

// The forms and links that the operator's sections share.

import { field, fill, h, playerName } from "../../ui/dom.js";
import { PRIMARY, sentence, whileBusy } from "../../ui/feedback.js";

/** @param {string} name */
export const accountAddress = (name) => `#/operator/players?name=${encodeURIComponent(name)}`;

/** @param {string} name */
export const accountLink = (name) => h("a", { href: accountAddress(name) }, playerName(name));

/** @param {string} gameKey */
export const gameAddress = (gameKey) => `#/operator/game?key=${encodeURIComponent(gameKey)}`;

/** A field for the reason that the log keeps. `why()` gives it as a request's body has it. */
export function reasonField(label = "Reason (optional)") {
  const input = h("input", { autocomplete: "off", dir: "auto" });
  return {
    element: field(label, input),
    why: () => ({ reason: input.value.trim() || undefined }),
    clear() {
      input.value = "";
    },
  };
}

/**
 * A form in the page, which says under its button how it went.
 * @param {Child[]} fields @param {string} accept
 * @param {() => Promise<string | void> | void} submit May give the news of its success.
 */
export function inlineForm(fields, accept, submit) {
  const send = h("button", PRIMARY, accept);
  const problem = h("p", { class: "problem", role: "alert" });
  const news = h("p", { class: "news-of-success", role: "status" });
  async function run() {
    fill(problem);
    fill(news);
    try {
      fill(news, (await submit()) ?? null);
    } catch (error) {
      fill(problem, sentence(error));
    }
  }
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    whileBusy(send, run);
  }
  return h("form", { class: "inline", onsubmit }, fields, send, h("div", {}, problem, news));
}

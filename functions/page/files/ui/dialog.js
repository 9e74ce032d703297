// Modal forms, and the page's one rule for them: however one is closed, no request of its own goes
// on unseen.

import { ApiError, hasCode } from "puzzlebox-client";
import { fill, h, row } from "./dom.js";
import { DANGER, PRIMARY, sentence, showError, whileBusy } from "./feedback.js";

/**
 * @typedef {object} Form
 * @property {string} title
 * @property {Child[]} body
 * @property {string} accept
 * @property {boolean} [danger]
 * @property {boolean} [novalidate] The browser lets any value through to `submit`.
 * @property {boolean} [noCancel]
 * @property {(signal: AbortSignal) => unknown} [submit] Must give `signal` to its requests.
 * @property {string} [doubt] What the player must know if a request that got no answer has landed.
 */

/** @param {unknown} error */
const isInDoubt = (error) => error instanceof ApiError && error.mayHaveLanded && error.isPassing;

/** Says why under the field, until it is edited or sent again.
 * @param {HTMLInputElement} input @param {string} words */
function refuseField(input, words) {
  const message = h("p", { class: "problem", role: "alert", id: "refusal" }, words);
  input.closest(".field")?.after(message);
  input.setAttribute("aria-invalid", "true");
  input.setAttribute("aria-describedby", message.id);
  input.focus();
  const shown = new AbortController();
  const withdraw = () => {
    shown.abort();
    message.remove();
    input.removeAttribute("aria-invalid");
    input.removeAttribute("aria-describedby");
  };
  input.addEventListener("input", withdraw, { signal: shown.signal });
  input.form?.addEventListener("submit", withdraw, { signal: shown.signal });
}

/**
 * It stays open, and shows why, if `submit` fails. Closing it stops `submit`, and tells the player
 * if that may have come too late. An error whose code is among a field's `data-refusals` is shown
 * at that field.
 * @param {Form} form @returns {Promise<boolean>} Whether it was accepted, once `submit` has ended.
 */
export function ask({ title, body, accept, danger, novalidate, noCancel, submit, doubt }) {
  const closing = new AbortController();
  const problem = h("p", { class: "problem", role: "alert" });
  const yes = h("button", danger ? DANGER : PRIMARY, accept);
  const cancel = () => {
    closing.abort();
    dialog.close();
  };
  const no = h("button", { type: "button", class: "button", onclick: cancel }, "Cancel");
  let isDone = false;
  let attempt = Promise.resolve();

  async function run() {
    fill(problem);
    try {
      await submit?.(closing.signal);
      isDone = true;
      dialog.close();
    } catch (error) {
      const caveat = isInDoubt(error) && (doubt ?? "It may have been done all the same.");
      const words = caveat ? `${sentence(error)} ${caveat}` : sentence(error);
      const input =
        error instanceof ApiError &&
        form.querySelector(`[data-refusals~="${CSS.escape(error.code)}"]`);
      if (dialog.open && input instanceof HTMLInputElement) refuseField(input, words);
      else if (dialog.open) fill(problem, words);
      else if (caveat || !hasCode(error, "stopped")) showError(words);
      // On a short screen, the words push the buttons out of view.
      if (problem.firstChild) dialog.scrollTo(0, dialog.scrollHeight);
    }
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    whileBusy(yes, () => {
      attempt = run();
      return attempt;
    });
  }

  const buttons = row(!noCancel && no, yes);
  const form = h("form", { onsubmit, novalidate }, h("h2", {}, title), body, problem, buttons);
  // While the request runs, no other button of the form may begin something beside it.
  /** @param {Event} event */
  const holdBack = (event) => yes.ariaBusy && event.target !== no && event.stopPropagation();
  form.addEventListener("click", holdBack, { capture: true });
  const dialog = h("dialog", { "aria-label": title, oncancel: cancel }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", async () => {
      closing.abort();
      await attempt;
      dialog.remove();
      resolve(isDone || dialog.returnValue === "accepted");
    });
  });
}

export const isDialogOpen = () => Boolean(document.querySelector("dialog[open]"));

/** A dialog with nothing to decide. @param {Pick<Form, "title" | "body" | "accept">} message */
export const tell = (message) => ask({ ...message, noCancel: true });

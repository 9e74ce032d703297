// Messages, dialogs, and buttons that report their own failures.

import { byId, fill, h, icon, note, row } from "./dom.js";
import { capital } from "./words.js";

const TOAST_MS = 4000;

/** @param {unknown} error */
export const sentence = (error) =>
  `${capital(error instanceof Error ? error.message : String(error)).replace(/\.$/, "")}.`;

/** Says something to screen readers alone. @param {string} text */
export function announce(text) {
  fill(byId("narrator"), h("p", {}, text));
}

/** @param {string} text */
export function toast(text) {
  const message = h("p", { class: "toast" }, text);
  fill(byId("toasts"), message);
  setTimeout(() => message.remove(), TOAST_MS);
}

/** Stays until it is dismissed, or the player goes on. @param {unknown} error */
export function showError(error) {
  const close = h("button", { "aria-label": "Dismiss", onclick: clearError }, icon("close"));
  fill(byId("errors"), h("p", { class: "toast bad" }, sentence(error), close));
}

export const clearError = () => fill(byId("errors"));

/** @param {number} retrying How many requests are being retried.
 * @param {Error & {code: string}} [cause] */
export function showConnection(retrying, cause) {
  // This one can last, as when the server cannot read the game, so the player gets its words.
  const why = cause?.code === "unavailable" ? sentence(cause) : "No answer from the server.";
  const message = `${why} Trying again…`;
  fill(byId("connection"), retrying > 0 && h("p", { class: "toast waiting" }, message));
}

/**
 * A button that ignores presses while its action runs. It is never `disabled`, which would take
 * the keyboard's focus away.
 * @param {Child | Child[]} label @param {() => unknown} action @param {Record<string, any>} attributes
 */
export function button(label, action, attributes = {}) {
  const onclick = () => whileBusy(element, action, showError);
  const element = h("button", { type: "button", class: "button", onclick, ...attributes }, label);
  return element;
}

export const PRIMARY = { class: "button primary" };

/** @param {HTMLElement} control @param {() => unknown} action @param {(error: unknown) => void} report */
async function whileBusy(control, action, report) {
  if (control.hasAttribute("aria-busy")) return;
  control.setAttribute("aria-busy", "true");
  clearError();
  try {
    await action();
  } catch (error) {
    report(error);
  } finally {
    control.removeAttribute("aria-busy");
  }
}

/**
 * A modal form. It stays open, and shows why, if `submit` fails.
 * With `novalidate`, the browser lets any value through to `submit`.
 * @param {{title: string, body: Child[], accept: string, danger?: boolean, novalidate?: boolean,
 *   submit?: () => unknown}} form
 * @returns {Promise<boolean>} Whether it was accepted.
 */
export function ask({ title, body, accept, danger, novalidate, submit }) {
  const problem = h("p", { class: "problem", role: "alert" });
  const yes = h("button", { class: `button ${danger ? "danger" : "primary"}` }, accept);
  const no = h(
    "button",
    { type: "button", class: "button", onclick: () => dialog.close() },
    "Cancel",
  );
  const finish = async () => {
    fill(problem);
    await submit?.();
    dialog.close("accepted");
  };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    whileBusy(yes, finish, (error) => fill(problem, sentence(error)));
  };
  const form = h("form", { onsubmit, novalidate }, h("h2", {}, title), body, problem, row(no, yes));
  const dialog = h("dialog", { "aria-label": title }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "accepted");
    });
  });
}

/** @param {string} label @param {string} text @param {Record<string, any>} [attributes] */
export function copyButton(label, text, attributes) {
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      toast("Copied.");
    } catch {
      // Browsers keep the clipboard from pages on plain HTTP.
      const area = h("textarea", { readonly: true, rows: 3, "aria-label": "Text to copy" }, text);
      const body = [note("This browser won’t let the page copy. Copy it from here."), area];
      const closed = ask({ title: label, body, accept: "Done" });
      area.select();
      await closed;
    }
  };
  return button([icon("copy"), label], copy, attributes);
}

/** @param {string} hash */
export const fullLink = (hash) => new URL(hash, location.href).href;

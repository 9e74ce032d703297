// Messages, and buttons that report their own failures.

import { byId, fill, h, icon } from "./dom.js";
import { capital } from "./words.js";

const TOAST_MS = 4000;
/** The 503s that ask for the same request again, to carry on with its work. */
const UNDER_WAY = ["rename_unfinished", "deletion_unfinished", "action_unfinished"];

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
  const isUnderWay = UNDER_WAY.includes(cause?.code ?? "");
  const message = isUnderWay
    ? "A large account takes a while. Still working…"
    : `${why} Trying again…`;
  fill(byId("connection"), retrying > 0 && h("p", { class: "toast waiting" }, message));
}

/**
 * A button that ignores presses while its action runs. It is never `disabled`, which would take
 * the keyboard's focus away.
 * @param {Child | Child[]} label @param {() => unknown} action @param {Record<string, any>} attributes
 */
export function button(label, action, attributes = {}) {
  const onclick = () => whileBusy(element, action);
  const element = h("button", { type: "button", class: "button", onclick, ...attributes }, label);
  return element;
}

export const PRIMARY = { class: "button primary" };
export const DANGER = { class: "button danger" };

/** @param {HTMLElement} control @param {() => unknown} action */
export async function whileBusy(control, action) {
  if (control.hasAttribute("aria-busy")) return;
  control.setAttribute("aria-busy", "true");
  clearError();
  try {
    await action();
  } catch (error) {
    showError(error);
  } finally {
    control.removeAttribute("aria-busy");
  }
}

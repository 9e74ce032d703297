// Whether anyone is watching. In a page the browser tells; a program elsewhere always is.

/** @type {Document | undefined} */
const page = globalThis.document;

export const isInPage = Boolean(page);

export const isHidden = () => Boolean(page?.hidden);

/**
 * `onShift` hears that the page was shown, hidden or reconnected.
 * @param {Record<"onShift" | "onOffline" | "onInput", () => void>} listeners @param {AbortSignal} signal
 */
export function watchPresence({ onShift, onOffline, onInput }, signal) {
  if (!page) return;
  page.addEventListener("visibilitychange", onShift, { signal });
  addEventListener("online", onShift, { signal });
  addEventListener("offline", onOffline, { signal });
  for (const type of ["pointerdown", "keydown"]) page.addEventListener(type, onInput, { signal });
}

// Whether anyone is watching. In a page the browser tells; a program elsewhere always is.

/** @type {Document | undefined} */
const hostPage = globalThis.document;

export const isInPage = Boolean(hostPage);

export const isHidden = () => Boolean(hostPage?.hidden);

/**
 * `onShift` hears that the page was shown, hidden or reconnected.
 * @param {Record<"onShift" | "onOffline" | "onInput", () => void>} listeners @param {AbortSignal} signal
 */
export function watchPresence({ onShift, onOffline, onInput }, signal) {
  if (!hostPage) return;
  hostPage.addEventListener("visibilitychange", onShift, { signal });
  addEventListener("online", onShift, { signal });
  addEventListener("offline", onOffline, { signal });
  for (const type of ["pointerdown", "keydown"])
    hostPage.addEventListener(type, onInput, { signal });
}

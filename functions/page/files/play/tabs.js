// The page's one rule for stale tabs: a game catches up whenever it may have moved on elsewhere.
//
// Tabs of one browser tell each other what the server told them, which costs no request. Another
// device cannot, so the game is checked once when the player comes back. A move made before that
// check ends says which position it was chosen on, and the server refuses it if that has passed.

/** A game, and when by this browser's clock the server gave it.
 * @typedef {{game: Game, receivedAt: number}} Sighting */

/**
 * @param {string} gameKey
 * @param {{onSighting(sighting: Sighting): void, onReturn(): void}} listener
 * @param {AbortSignal} signal
 * @returns {(sighting: Sighting) => void} Tells the other tabs.
 */
export function watchElsewhere(gameKey, { onSighting, onReturn }, signal) {
  const channel = new BroadcastChannel(`puzzlebox.${gameKey}`);
  channel.onmessage = ({ data }) => onSighting(data);
  signal.addEventListener("abort", () => channel.close());

  let isAway = document.hidden;
  /** One return can bring both a `visibilitychange` and a `focus`. @param {Event} event */
  function notePresence({ type }) {
    const wasAway = isAway;
    isAway = type === "blur" || document.hidden;
    if (wasAway && !isAway) onReturn();
  }
  document.addEventListener("visibilitychange", notePresence, { signal });
  for (const type of ["blur", "focus"]) addEventListener(type, notePresence, { signal });

  return (sighting) => signal.aborted || channel.postMessage(sighting);
}

// Turns keys, clicks and taps on the minefield into actions on its cells.

const LONG_PRESS_MS = 350;
const FAR = 100;

/** Rows down and columns right. @type {Record<string, number[]>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -FAR],
  End: [0, FAR],
  PageUp: [-FAR, 0],
  PageDown: [FAR, 0],
};

/** The cursor is the cell that keys act on, and the grid's one stop for Tab.
 * @param {HTMLElement} grid @param {HTMLElement[]} cells @param {number} cols
 * @param {Record<"reveal" | "flag", (at: number) => void>} [actions] None if the board only shows. */
export function listenToKeys(grid, cells, cols, actions) {
  const rows = cells.length / cols;
  // The middle of a board that is larger than the presets may be off the screen.
  let cursor =
    (rows > 16 ? 4 : Math.floor(rows / 2)) * cols + (cols > 30 ? 4 : Math.floor(cols / 2));

  /** @param {number} at */
  function putCursor(at) {
    cells[cursor].tabIndex = -1;
    delete cells[cursor].dataset.start;
    cursor = at;
    cells[at].tabIndex = 0;
    if (actions) cells[at].dataset.start = "";
  }

  /** @param {string} key */
  function step(key) {
    // A narrow screen turns a wide board on its side.
    const isTurned = getComputedStyle(grid).flexDirection === "row";
    const [down, right] = isTurned ? STEPS[key].toReversed() : STEPS[key];
    const row = Math.max(0, Math.min(rows - 1, Math.floor(cursor / cols) + down));
    const cell = cells[row * cols + Math.max(0, Math.min(cols - 1, (cursor % cols) + right))];
    cell.focus({ preventScroll: true });
    cell.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  grid.addEventListener("focusin", ({ target }) =>
    putCursor(cells.indexOf(/** @type {HTMLElement} */ (target))),
  );
  grid.addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey, altKey, repeat } = event;
    if (ctrlKey || metaKey || altKey) return;
    if (key in STEPS) step(key);
    else if (key === "Enter" || key === " ") actions?.reveal(cursor);
    else if (key.toLowerCase() !== "f") return;
    else if (!repeat) actions?.flag(cursor);
    event.preventDefault();
  });
  putCursor(cursor);

  /** An arrow comes back to the board from anywhere on the page. @param {string} key */
  function press(key) {
    const isWayBack = key.startsWith("Arrow") && !grid.contains(document.activeElement);
    if (isWayBack) step(key);
    return isWayBack;
  }

  return { putCursor, press };
}

/** @param {HTMLElement} grid @param {HTMLElement[]} cells
 * @param {Record<"primary" | "secondary" | "hold" | "chord", (at: number) => void>} actions */
export function listenToPointer(grid, cells, { primary, secondary, hold, chord }) {
  let [timer, isTouch, isSpent] = [0, false, false];
  /** @param {EventTarget | null} target */
  const cellAt = (target) =>
    cells.indexOf(/** @type {any} */ (target instanceof Element && target.closest(".cell")));
  /** @param {(at: number) => void} action @param {number} at */
  const perform = (action, at) => at >= 0 && action(at);

  grid.addEventListener("pointerdown", (event) => {
    clearTimeout(timer);
    [isTouch, isSpent] = [event.pointerType !== "mouse", false];
    if (!isTouch) return;
    const at = cellAt(event.target);
    timer = setTimeout(() => {
      isSpent = true;
      perform(hold, at);
    }, LONG_PRESS_MS);
  });
  for (const end of ["pointerup", "pointercancel", "pointerleave"]) {
    grid.addEventListener(end, () => clearTimeout(timer));
  }
  grid.addEventListener("mousedown", (event) => {
    const isChord = event.button === 1 || event.buttons === 3;
    if (isTouch || !(isChord || event.button === 2 || event.ctrlKey)) return;
    event.preventDefault();
    isSpent = true;
    perform(isChord ? chord : secondary, cellAt(event.target));
  });
  grid.addEventListener("click", (event) => {
    if (isSpent && event.detail > 0) return;
    // A quick hand presses on one cell and lets go on the next; the second counts.
    const at = cellAt(event.target);
    perform(
      primary,
      at >= 0 ? at : cellAt(document.elementFromPoint(event.clientX, event.clientY)),
    );
  });
  grid.addEventListener("contextmenu", (event) => event.preventDefault());
}

// The page's one rule for slips: a press does not count if it was aimed at something that has gone.
//
// A press that comes soon after another, on the same spot or with the same key, is aimed at the same
// thing. If something else is there by then, it is dropped. Fast play is never held up, since the
// cells and buttons that it presses stay where they are.

/** The usual limit for a double click. */
const SOON_MS = 500;
/** Presses this close together are a finger that drums on. A slower one is a player trying again. */
const DRUMMING_MS = 300;
/** The taps of a double tap land further apart than two clicks do. */
const NEAR_PX = { mouse: 8, finger: 32 };
const SHIELD_MS = 700;
const ACTING_KEYS = ["Enter", " ", "F2"];

/** The last press that counted, and until when another is taken to share its aim.
 * @type {{aim: unknown, until: number, key?: string, x: number, y: number} | undefined} */
let last;
let isSlip = false;

/** @param {{x: number, y: number}} spot */
function controlAt({ x, y }) {
  const element = document.elementFromPoint(x, y);
  return element?.closest("[data-sliding]") ?? element?.closest("a, button, label") ?? element;
}

/** Whether a pointer is on the spot of the last press, from which its control has gone.
 * @param {PointerEvent} event */
function missesAim(event) {
  if (!last || last.key) return false;
  const reach = event.pointerType === "mouse" ? NEAR_PX.mouse : NEAR_PX.finger;
  const isNear = Math.hypot(event.x - last.x, event.y - last.y) <= reach;
  return isNear && controlAt(last) !== last.aim && controlAt(event) !== last.aim;
}

/** @param {Event} event */
const isSoon = ({ timeStamp }) => timeStamp < (last?.until ?? 0);

/** @param {Event} event @param {{aim: unknown, key?: string, x: number, y: number}} press */
function remember(event, press) {
  if (isSlip && last) last.until = Math.max(last.until, event.timeStamp + DRUMMING_MS);
  else last = { ...press, until: event.timeStamp + SOON_MS };
  dropIfSlip(event);
}

/** @param {PointerEvent} event */
function judgePointer(event) {
  isSlip = isSoon(event) && missesAim(event);
  remember(event, { aim: controlAt(event), x: event.x, y: event.y });
}

/** @param {KeyboardEvent} event */
function judgeKey(event) {
  const { key, repeat, target } = event;
  const isAgain = ACTING_KEYS.includes(key) && last?.key === key && (repeat || isSoon(event));
  // F2 is aimed at the game, which its first press has replaced wherever the focus is.
  isSlip = isAgain && (target !== last?.aim || key === "F2");
  remember(event, { aim: target, key, x: 0, y: 0 });
}

/** @param {PointerEvent} event */
function judgeClick(event) {
  // No pointer made this one, but a key, a script or a screen reader.
  if (event.detail === 0) return;
  // A tap clicks whatever is there when the finger lifts.
  isSlip ||= missesAim(event);
  dropIfSlip(event);
  isSlip = false;
}

/** @param {Event} event */
function dropIfSlip(event) {
  if (!isSlip) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Whoever scrolls, or pastes into a field, is taking a new aim. */
function forget() {
  last = undefined;
}

export function dropSlips() {
  const first = { capture: true };
  addEventListener("pointerdown", judgePointer, first);
  addEventListener("keydown", judgeKey, first);
  addEventListener("click", judgeClick, first);
  for (const type of ["mousedown", "keyup"]) addEventListener(type, dropIfSlip, first);
  for (const type of ["wheel", "pointercancel"]) addEventListener(type, forget, { passive: true });
  addEventListener("input", (event) => event instanceof InputEvent && forget());
}

/** For what comes or changes unasked, which no earlier press can foretell: it takes no click or tap
 * until the player has had time to see it. @param {HTMLElement} element */
export function shield(element) {
  element.animate({ pointerEvents: ["none", "none"] }, SHIELD_MS);
  return element;
}

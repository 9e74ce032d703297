// Building elements. Strings always become text nodes, so no name can be read as markup.

/**
 * `on…` attributes are listeners, `--…` are CSS variables, and undefined ones are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, any>} attributes @param {(Child | Child[])[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  fill(element, ...children);
  return element;
}

/** Replaces an element's children. @param {Element} element @param {(Child | Child[])[]} children */
export function fill(element, ...children) {
  const shown = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : `${child}`)));
}

/** One of index.html's symbols. @param {string} name */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "use")).setAttribute("href", `#i-${name}`);
  return svg;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Keeps a right-to-left name from reordering the words around it. @param {string} name */
export const playerName = (name) => h("bdi", {}, name);

/** @param {string} href @param {Child[]} label */
export const linkButton = (href, ...label) => h("a", { class: "button", href }, label);

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) =>
  h("label", { class: "field" }, h("span", {}, label), control);

/** A radio button or a checkbox. @param {HTMLElement} input @param {string} label @param {string} [detail] */
export const choice = (input, label, detail) =>
  h("label", { class: "choice" }, input, h("b", {}, label), detail && h("span", {}, detail));

/** @param {string} text */
export const badge = (text) => h("span", { class: "badge" }, text);

/** @param {string[][]} options Values and labels. @param {string} chosen */
export function select(options, chosen) {
  const items = options.map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  return h("select", {}, items);
}

/** @param {[string, string | number][]} pairs Labels and values. */
export function figures(pairs) {
  const items = pairs.map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value)));
  return h("dl", { class: "figures" }, items);
}

/** @param {string[]} headings @param {HTMLElement} body */
export function table(headings, body) {
  const cells = headings.map((heading) => h("th", { scope: "col" }, heading));
  return h("table", {}, h("thead", {}, h("tr", {}, cells)), body);
}

/** @param {Child[]} cells */
export const tableRow = (...cells) =>
  h(
    "tr",
    {},
    cells.map((cell) => h("td", {}, cell)),
  );

/** @param {Child} title @param {Child[]} lead */
export const heading = (title, ...lead) =>
  h("header", { class: "heading" }, h("h1", {}, title), h("p", {}, lead));

/** @param {string} title @param {(Child | Child[])[]} content */
export const card = (title, ...content) =>
  h("section", { class: "card" }, h("h2", {}, title), ...content);

/** @param {Child[]} items */
export const row = (...items) => h("div", { class: "row" }, items);

/** @param {Child[]} text */
export const note = (...text) => h("p", { class: "note" }, text);

/** @param {Child[]} text */
export const warning = (...text) => h("p", { class: "warning" }, text);

/** A screen that only says something. @param {string} title @param {Child} text @param {Child[]} actions */
export const notice = (title, text, ...actions) =>
  h("div", { class: "notice" }, heading(title, text), row(...actions));

/** Shows the current address afresh. */
export const reloadScreen = () => dispatchEvent(new Event("hashchange"));

/** Whether the player most likely has a finger, and no keyboard. */
export const isTouchScreen = () => matchMedia("(pointer: coarse)").matches;

/** Gives a new screen the focus. Where there is likely a keyboard, its first key already plays. */
export function focusStart() {
  const main = byId("main");
  const start = isTouchScreen() ? null : main.querySelector("[data-start]");
  (start instanceof HTMLElement ? start : main).focus({ preventScroll: true });
}

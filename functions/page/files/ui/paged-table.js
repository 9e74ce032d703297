// A table that the API fills a page at a time.

import { fill, h, table } from "./dom.js";
import { button, sentence } from "./feedback.js";

/** @typedef {(cursor: string | null) => Promise<Paged & {rows: HTMLElement[]}>} Source */

/** @param {string[]} headings
 * @param {number} leastRows How many a press adds, however short the API's pages are. */
export function pagedTable(headings, leastRows = 1) {
  const body = h("tbody");
  const grid = table(headings, body);
  const status = h("p", { class: "note empty", role: "status" });
  const more = button("Show more", () => loadNext());
  const element = h("div", { class: "paged" }, grid, status, more);
  let loadNext = async () => {};

  /** @param {Child} words @param {Child} label The button's, if there is more to ask for. */
  function offer(words, label) {
    fill(status, words);
    fill(more, label);
    more.hidden = !label;
    grid.hidden = !body.firstChild;
    element.style.minHeight = "";
  }

  /** Starts again from the first page. @param {Source} source @param {string} whenEmpty */
  function show(source, whenEmpty) {
    /** @type {string | null} */
    let cursor = null;
    /** @returns {Promise<void>} */
    const load = async (wanted = leastRows) => {
      const page = await source(cursor).catch((error) => ({ error }));
      // The player may have chosen another list meanwhile.
      if (loadNext !== load) return;
      if ("error" in page) return offer(sentence(page.error), "Try again");
      body.append(...page.rows);
      cursor = page.next_cursor;
      if (cursor && page.rows.length < wanted) return load(wanted - page.rows.length);
      offer(!body.firstChild && whenEmpty, cursor && "Show more");
    };
    const height = element.offsetHeight;
    fill(body);
    offer("Loading…", null);
    // Were the page to shrink meanwhile, it would scroll the filter from under the pointer.
    element.style.minHeight = `${height}px`;
    loadNext = load;
    return load();
  }

  return { element, grid, show };
}

// A table that the API fills a page at a time.

import { fill, h, table } from "./dom.js";
import { button, sentence } from "./feedback.js";

/** @typedef {(cursor: string | null) => Promise<Paged & {rows: HTMLElement[]}>} Source */

/** @param {string[]} headings */
export function pagedTable(headings) {
  const body = h("tbody");
  const grid = table(headings, body);
  const status = h("p", { class: "note empty", role: "status" });
  const more = button("Show more", () => loadNext());
  const element = h("div", { class: "paged" }, grid, status, more);
  let loadNext = async () => {};

  /** Starts again from the first page. @param {Source} source @param {string} whenEmpty */
  function show(source, whenEmpty) {
    /** @type {string | null} */
    let cursor = null;
    let isFirst = true;
    const load = async () => {
      const page = await source(cursor).catch((error) => ({ error }));
      // The player may have chosen another list meanwhile.
      if (loadNext !== load) return;
      if (isFirst) fill(body);
      if ("error" in page) {
        fill(status, sentence(page.error));
        fill(more, "Try again");
        more.hidden = false;
      } else {
        body.append(...page.rows);
        [cursor, isFirst] = [page.next_cursor, false];
        if (cursor && page.rows.length === 0) return load();
        fill(status, !body.firstChild && whenEmpty);
        fill(more, "Show more");
        more.hidden = !cursor;
      }
      grid.hidden = !body.firstChild;
    };
    loadNext = load;
    return load();
  }

  return { element, grid, show };
}

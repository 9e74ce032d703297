// What the browser keeps for the page.

/** JSON in web storage, or only in memory where the browser refuses storage. */
class Shelf {
  /** @type {Map<string, unknown>} */
  #unsaved = new Map();

  /** @param {"localStorage" | "sessionStorage"} storage */
  constructor(storage) {
    this.storage = storage;
  }

  /** @param {string} name @returns {any} */
  get(name) {
    if (this.#unsaved.has(name)) return this.#unsaved.get(name);
    try {
      return JSON.parse(window[this.storage].getItem(`puzzlebox.${name}`) ?? "null") ?? undefined;
    } catch {
      return undefined;
    }
  }

  /** @param {string} name @param {unknown} value Undefined removes it. */
  set(name, value) {
    try {
      if (value === undefined) window[this.storage].removeItem(`puzzlebox.${name}`);
      else window[this.storage].setItem(`puzzlebox.${name}`, JSON.stringify(value));
      this.#unsaved.delete(name);
    } catch {
      this.#unsaved.set(name, value);
    }
  }

  /** Whether what was last set under `name` will outlast the page. @param {string} name */
  keeps(name) {
    return !this.#unsaved.has(name);
  }
}

export const browserShelf = new Shelf("localStorage");
export const tabShelf = new Shelf("sessionStorage");

// Who is playing, and what the browser keeps for them.

import { field, h, note } from "../ui/dom.js";
import { ask } from "../ui/feedback.js";
import { ApiError, Client } from "./api.js";

/** @typedef {{name: string, key: string, deleting?: boolean}} User */

export const api = new Client(document.baseURI);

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
}

export const browserShelf = new Shelf("localStorage");
export const tabShelf = new Shelf("sessionStorage");

/** @returns {User | undefined} */
export const currentUser = () => browserShelf.get("user");

/** @param {User | undefined} user */
export function setUser(user) {
  browserShelf.set("user", user);
  dispatchEvent(new Event("userchange"));
}

/** @param {unknown} error */
export const isUnknownKey = (error) => error instanceof ApiError && error.code === "unknown_key";

/** Asks for a name, if there is none yet. False if the player declines. */
export async function ensureUser() {
  if (currentUser()) return true;
  const name = h("input", { required: true, autocomplete: "nickname", spellcheck: "false" });
  /** @param {Event} event */
  const useKey = async (event) => {
    const dialog = /** @type {Element} */ (event.target).closest("dialog");
    if (await askForKey()) dialog?.close("accepted");
  };
  return ask({
    title: "Pick a name",
    body: [
      field("Name", name),
      note(
        "It shows in the rankings. No password or email needed. ",
        h("button", { type: "button", class: "link", onclick: useKey }, "I already have a key"),
      ),
    ],
    accept: "Let’s play",
    submit: async () => {
      const user = await api.signUp(name.value);
      setUser({ name: user.name, key: user.user_key });
    },
  });
}

export function askForKey() {
  const input = h("input", { required: true, autocomplete: "off", spellcheck: "false" });
  return ask({
    title: "Sign in with your key",
    body: [field("Key", input), note("Copy it from the account page on your other device.")],
    accept: "Sign in",
    submit: async () => {
      const key = input.value.trim();
      if (!/^[\w-]+$/.test(key)) throw new Error("a key has only letters, digits and hyphens");
      const trial = Object.assign(new Client(api.base), { key });
      setUser({ name: (await trial.profile()).name, key });
    },
  });
}

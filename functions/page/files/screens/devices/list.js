// The ways into the player's account: `#/devices`.

import { isUnknownKey } from "puzzlebox-client";
import { api, currentUser, requireUser } from "../../account/session.js";
import { card, fill, h, heading, linkButton, note, reloadScreen, row } from "../../ui/dom.js";
import { button, PRIMARY, sentence } from "../../ui/feedback.js";
import { dateAndTime } from "../../ui/words.js";
import { askForNewKey, newKeyCard } from "./adding.js";
import { confirmRevoking, confirmUnlinking, identityName, keyName } from "./removing.js";

/** @param {Visit} visit */
export async function devicesScreen({ signal }) {
  requireUser();
  const lists = h("div", { class: "stack" });
  const fresh = h("div", { hidden: true });
  /** The key whose secret is on the screen. @type {string | undefined} */
  let freshId;
  const addButton = button("Add a key", add, PRIMARY);

  async function load() {
    const { keys, identities } = await api.keys();
    const isOnlyWay = keys.length + identities.length === 1;
    const keyItems = keys.map((key) =>
      item(
        [keyName(key), key.current && h("span", { class: "badge won" }, "This device")],
        `${key.from_sign_in ? "Signed in" : "Added"} ${dateAndTime(key.created_at)}`,
        !isOnlyWay && remover("Revoke", keyName(key), () => revoke(key, keys.length === 1)),
      ),
    );
    const identityItems = identities.map((identity) =>
      item(
        [identityName(identity)],
        `Linked ${dateAndTime(identity.linked_at)}`,
        remover("Unlink", identityName(identity), () => confirmUnlinking(identity)),
      ),
    );
    fill(
      lists,
      card(
        "Keys",
        h("ul", { class: "ways-in" }, keyItems),
        isOnlyWay && note("This is the only way into your account, so it can’t be revoked."),
      ),
      identities.length > 0 &&
        card(
          "Sign-ins",
          note("Each of these can get a key to your account, through the site that linked it."),
          h("ul", { class: "ways-in" }, identityItems),
        ),
    );
  }

  /** Its failure is shown in place, and so covers no warning that a dialog has left. */
  const reload = () =>
    load().catch((error) => {
      if (signal.aborted) return;
      // The screen for a dead key offers the ways on, but a new key on show may be the only one.
      if (isUnknownKey(error) && fresh.hidden) reloadScreen();
      else fill(lists, card("Keys", note(sentence(error)), row(button("Try again", reload))));
    });

  /** @param {string} verb @param {HTMLElement} name @param {() => Promise<boolean>} confirm */
  function remover(verb, name, confirm) {
    const remove = async () => {
      if (!(await confirm()) || !currentUser()) return;
      await reload();
      addButton.focus({ preventScroll: true });
    };
    return button(verb, remove, { "aria-label": `${verb} ${name.textContent}` });
  }

  /** @param {DeviceKey} key @param {boolean} isLastKey */
  async function revoke(key, isLastKey) {
    const wasSent = await confirmRevoking(key, isLastKey);
    if (wasSent && key.key_id === freshId) hideFresh();
    return wasSent;
  }

  function hideFresh() {
    fill(fresh);
    fresh.hidden = true;
  }

  async function add() {
    const { added, wasSent } = await askForNewKey();
    if (added) {
      freshId = added.key_id;
      const done = () => {
        hideFresh();
        addButton.focus();
      };
      fill(fresh, newKeyCard(added.user_key, done));
      fresh.hidden = false;
      fresh.querySelector("button")?.focus();
    }
    if (wasSent) reload();
  }

  await load();
  return h(
    "div",
    { class: "stack narrow" },
    heading(
      "Devices",
      "Give each device a key of its own, and you can revoke one without the rest.",
    ),
    row(addButton, linkButton("#/account", "Back to your account")),
    fresh,
    lists,
  );
}

/** @param {Child[]} title @param {string} detail @param {Child} action */
const item = (title, detail, action) =>
  h("li", {}, h("div", {}, h("p", {}, title), h("small", {}, detail)), action);

// The player's groups: `#/groups`.

import { api, currentUser } from "../../account/session.js";
import { ensureUser } from "../../account/sign-in.js";
import { asPlayer } from "../../play/start.js";
import { ask } from "../../ui/dialog.js";
import { card, field, h, heading, note, playerName, row } from "../../ui/dom.js";
import { button, PRIMARY } from "../../ui/feedback.js";
import { counted } from "../../ui/words.js";

export async function groupsScreen() {
  const groups = currentUser() ? await api.groups() : [];
  const items = groups.map(({ group_key, name, members }) =>
    h(
      "li",
      {},
      h("a", { href: `#/group/${group_key}` }, playerName(name)),
      h("span", { class: "note" }, counted(members.length, "member")),
    ),
  );
  return h(
    "div",
    { class: "stack narrow" },
    heading("Groups", "See every ranking among only your friends, your family or your class."),
    row(button("New group", askForGroup, PRIMARY)),
    card(
      "Your groups",
      items.length > 0
        ? h("ul", { class: "members" }, items)
        : note("None yet. Make one, or open a friend’s invite link."),
    ),
  );
}

async function askForGroup() {
  if (!(await ensureUser())) return;
  const name = h("input", {
    required: true,
    autocomplete: "off",
    dir: "auto",
    "data-refusals": "name_blocked",
  });
  await ask({
    title: "New group",
    body: [
      field("Name", name),
      note("Anyone with its link can see its name and members, and join."),
    ],
    accept: "Create",
    doubt: "The group may have been made. If so, it is in your list after a reload.",
    submit: (signal) =>
      asPlayer(async () => `#/group/${(await api.newGroup(name.value, { signal })).group_key}`),
  });
}

// One group, which is also its invitation: `#/group/KEY`.

import { api, isMe } from "../../account/session.js";
import { asPlayer } from "../../play/start.js";
import { deadLink, followLink, inviteLink } from "../../together/parts.js";
import {
  badge,
  card,
  h,
  heading,
  linkButton,
  note,
  playerName,
  reloadScreen,
  row,
  warning,
} from "../../ui/dom.js";
import { button, DANGER, PRIMARY } from "../../ui/feedback.js";
import { profileLink } from "../../ui/links.js";
import { SITE_NAME } from "../../ui/site.js";
import { askToDelete, askToLeave, askToRemove, askToReplaceLink } from "./changes.js";

/** @param {Visit} visit */
export async function groupScreen({ id, signal }) {
  const group = await followLink(id, (key) => api.group(key));
  if (!group) {
    const otherwise = "its owner has replaced it or deleted the group";
    return deadLink("group", otherwise, linkButton("#/groups", "Your groups"));
  }
  const me = group.members.find(isMe);
  const isOwner = me?.name === group.owner;
  return h(
    "div",
    { class: "stack narrow" },
    me ? memberTop(group, isOwner) : invitation(group, signal),
    card(
      `Members: ${group.members.length} of at most ${group.max_members}`,
      h(
        "ul",
        { class: "members" },
        group.members.map((member) => memberItem(group, member, isOwner)),
      ),
    ),
    me &&
      row(
        button("Leave the group", () => askToLeave(group, isOwner)),
        isOwner && button("Delete the group", () => askToDelete(group), DANGER),
      ),
  );
}

/** @param {Group} group */
const rankingsLink = ({ group_key }) =>
  linkButton(`#/rankings?group=${group_key}`, "Group rankings");

/** @param {Group} group @param {boolean} isOwner */
const memberTop = (group, isOwner) => [
  heading(playerName(group.name), "You’re in this group. Its rankings count its members alone."),
  row(rankingsLink(group), linkButton("#/groups", "Your groups")),
  card(
    "Invite friends",
    note("Anyone with this link can see the members, and join."),
    inviteLink(`#/group/${group.group_key}`, `Join ${group.name} on ${SITE_NAME}.`),
    isOwner && row(button("Replace the link", () => askToReplaceLink(group))),
  ),
];

/** @param {Group} group @param {AbortSignal} signal */
function invitation(group, signal) {
  const isFull = group.members.length >= group.max_members;
  async function join() {
    await api.joinGroup(group.group_key);
    if (!signal.aborted) reloadScreen();
  }
  return [
    heading(
      playerName(group.name),
      "You’re invited to ",
      playerName(group.owner),
      "’s group, which has rankings of its own.",
    ),
    isFull && warning("This group is full. You can join when somebody leaves."),
    row(!isFull && button("Join the group", () => asPlayer(join), PRIMARY), rankingsLink(group)),
  ];
}

/** @param {Group} group @param {Member} member @param {boolean} mayRemove */
function memberItem(group, member, mayRemove) {
  const { name } = member;
  const remove = () => askToRemove(group, member);
  return h(
    "li",
    {},
    h("span", {}, profileLink(name), isMe(member) && " (you)"),
    name === group.owner
      ? badge("Owner")
      : mayRemove && button("Remove", remove, { "aria-label": `Remove ${name}` }),
  );
}

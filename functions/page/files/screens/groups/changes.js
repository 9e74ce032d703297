// The changes to a group that cannot be taken back, each of which is asked about first.

import { hasCode, mayHaveLanded } from "puzzlebox-client";
import { api } from "../../account/session.js";
import { ask } from "../../ui/dialog.js";
import { h, playerName, reloadScreen } from "../../ui/dom.js";

const LIST = "#/groups";

/**
 * @param {string} action @param {Child[]} consequence
 * @param {(signal: AbortSignal) => Promise<unknown>} submit
 */
const confirm = (action, consequence, submit) =>
  ask({
    title: `${action}?`,
    body: [h("p", {}, consequence)],
    accept: action,
    danger: true,
    submit,
  });

/** A repeat of a request whose answer was lost finds its work done. @param {unknown} error */
function unlessRepeated(error) {
  if (!(hasCode(error, "group_not_found", "user_not_found") && mayHaveLanded(error))) throw error;
}

/** @param {Group} group @param {boolean} isOwner */
export function askToLeave(group, isOwner) {
  const heir = group.members.find(({ name }) => name !== group.owner);
  const handover = heir
    ? [playerName(heir.name), " becomes its owner."]
    : ["You’re its last member, so it is deleted."];
  return confirm(
    "Leave",
    isOwner ? handover : ["You need its link to join again."],
    async (signal) => {
      await api.leaveGroup(group.group_key, { signal }).catch(unlessRepeated);
      location.replace(LIST);
    },
  );
}

/** @param {Group} group @param {Member} member */
export async function askToRemove(group, member) {
  const words = [playerName(member.name), " can join again with the link, unless you replace it."];
  const remove = (/** @type {AbortSignal} */ signal) =>
    api.removeMember(group.group_key, member.name, { signal }).catch(unlessRepeated);
  if (await confirm("Remove", words, remove)) reloadScreen();
}

/** @param {Group} group */
export const askToReplaceLink = (group) =>
  confirm(
    "Replace",
    ["The old link stops working. Everyone in the group stays."],
    async (signal) => {
      const replaced = await api.replaceGroupKey(group.group_key, { signal }).catch(unlessRepeated);
      // The list has the new link, even if its answer was lost.
      location.replace(replaced ? `#/group/${replaced.group_key}` : LIST);
    },
  );

/** @param {Group} group */
export const askToDelete = (group) =>
  confirm(
    "Delete",
    [playerName(group.name), " goes for all its members. Their games and points stay."],
    async (signal) => {
      await api.deleteGroup(group.group_key, { signal }).catch(unlessRepeated);
      location.replace(LIST);
    },
  );

// What the operator has done: `#/operator/log`.

import { titleOf } from "../../games/catalog.js";
import { card, h, tableRow } from "../../ui/dom.js";
import { pagedTable } from "../../ui/paged-table.js";
import { counted, dateAndTime } from "../../ui/words.js";
import { admin } from "./admin.js";
import { accountLink, gameAddress } from "./parts.js";

/** @param {LogEntry} entry @returns {Child[]} */
function deed({ action, name, game_key, detail }) {
  const player = name ? accountLink(name) : "a deleted account";
  const text = String(detail ?? "");
  switch (action) {
    case "ban":
      return ["Banned ", player];
    case "lift_ban":
      return ["Lifted the ban on ", player];
    case "rename":
      return text ? ["Renamed ", h("bdi", {}, text), " to ", player] : ["Renamed ", player];
    case "delete":
      return ["Deleted an account"];
    case "add_key":
      return ["Made a key for ", player];
    case "verdict":
      return [
        "Ruled ",
        h("a", { href: gameAddress(game_key ?? "") }, "a win"),
        " by ",
        player,
        ` ${text}`,
      ];
    case "set_daily": {
      const [kind, date] = text.split(" ");
      return [`Set the ${titleOf(kind)} daily of ${date}`];
    }
    case "set_blocked_names":
      return [`Saved a list of ${counted(Number(text), "blocked word")}`];
    default:
      return [`${action} ${text}`];
  }
}

/** @param {LogEntry} entry */
const logRow = (entry) =>
  tableRow(
    h(
      "div",
      {},
      deed(entry),
      entry.reason && h("small", {}, "Reason: ", h("bdi", {}, entry.reason)),
    ),
    h("small", {}, h("time", { datetime: entry.at }, dateAndTime(entry.at))),
  );

export async function logSection() {
  const list = pagedTable(["What", "When"]);
  await list.show(async (cursor) => {
    const { entries, next_cursor } = await admin.log(cursor);
    return { rows: entries.map(logRow), next_cursor };
  }, "The operator has done nothing yet.");
  const section = card("Log", list.element);
  section.classList.add("log");
  return [section];
}

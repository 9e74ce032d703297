// What anyone may see of a player: `#/players/NAME`.

import { hasCode } from "puzzlebox-client";
import { api, isMe } from "../../account/session.js";
import { copyButton, fullLink } from "../../ui/copy.js";
import {
  card,
  figures,
  h,
  heading,
  linkButton,
  note,
  notice,
  playerName,
  row,
} from "../../ui/dom.js";
import { profileAddress } from "../../ui/links.js";
import { statisticsCard, streaksCard } from "./statistics.js";

/** @param {Visit} visit */
export async function profileScreen({ id }) {
  const name = decoded(id);
  const profile = name.trim() ? await findPlayer(name) : undefined;
  if (!profile) return noSuchPlayer(name);
  const isMine = isMe(profile);
  const cards = profile.partial
    ? [pointsCard(profile)]
    : [statisticsCard(profile), streaksCard(profile)];
  return h(
    "div",
    { class: "stack narrow" },
    heading(
      playerName(profile.name),
      isMine ? "Your profile, which anyone can see." : "Player profile.",
    ),
    cards,
    row(
      copyButton("Copy link", fullLink(profileAddress(profile.name))),
      isMine ? linkButton("#/account", "Your account") : linkButton("#/rankings", "Rankings"),
    ),
  );
}

/** An address typed by hand may hold a bare `%`. @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** @param {string} name */
async function findPlayer(name) {
  try {
    return await api.player(name);
  } catch (error) {
    // The other two are for text that could be nobody's name.
    if (hasCode(error, "user_not_found", "bad_field", "route_not_found")) return undefined;
    throw error;
  }
}

/** @param {string} name */
function noSuchPlayer(name) {
  const text = name.trim()
    ? ["Nobody is called “", playerName(name), "”. They may have changed their name, or left."]
    : ["This address names nobody."];
  return notice(
    "No such player",
    h("span", {}, text),
    linkButton("#/rankings", "See the rankings"),
  );
}

/** @param {PublicProfile} profile */
const pointsCard = ({ points }) =>
  card(
    "Statistics",
    figures([["Points", points.toLocaleString("en")]]),
    note("This is an older account, whose other figures are not public yet."),
  );

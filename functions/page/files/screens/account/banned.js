// What a banned player sees in place of any screen that needs their key.

import { requireUser } from "../../account/session.js";
import { h, heading, playerName, warning } from "../../ui/dom.js";
import { sentence } from "../../ui/feedback.js";
import { dataCard } from "./data.js";
import { unansweredDeletion } from "./deletion.js";
import { keyCard } from "./key.js";

/** @param {Error} refusal Its message holds the operator's reason. @param {Visit} visit */
export const bannedScreen = (refusal, { signal }) =>
  h(
    "div",
    { class: "stack narrow" },
    heading(
      "Your account is banned",
      playerName(requireUser().name),
      " can’t play, and is in no ranking, unless the operator lifts the ban.",
    ),
    warning(sentence(refusal)),
    unansweredDeletion(),
    dataCard(),
    keyCard(signal, { isBanned: true }),
  );

// Signing up, so that a lost answer does not leave a name taken with no key to it.

import { hasCode, mayHaveLanded, randomId } from "puzzlebox-client";
import { browserShelf } from "../ui/shelf.js";
import { api, setUser, trustName } from "./session.js";

/** `id` is the Idempotency-Key. @typedef {{name: string, id: string}} Attempt */

const CLOSED =
  "Sign-up is closed on this page. If you have an account, choose “I already have a key”.";

/** Those with no answer yet, the latest last. @returns {Attempt[]} */
export const unansweredSignUps = () => browserShelf.get("signUps") ?? [];

/** @param {string} name */
const folded = (name) => name.trim().toLowerCase().normalize();

/** @param {Attempt} attempt @param {boolean} isUnanswered */
function remember(attempt, isUnanswered) {
  const attempts = unansweredSignUps().filter(({ id }) => id !== attempt.id);
  if (isUnanswered) attempts.push(attempt);
  browserShelf.set("signUps", attempts.length > 0 ? attempts : undefined);
}

/** @param {string} name @param {AbortSignal} signal */
export async function signUp(name, signal) {
  const earlier = unansweredSignUps().find((it) => folded(it.name) === folded(name));
  const attempt = { name, id: earlier?.id ?? randomId() };
  remember(attempt, true);
  try {
    const user = await api.signUp(name, { id: attempt.id, signal });
    trustName();
    setUser({ name: user.name, key: user.user_key, playerId: user.player_id, needsReminder: true });
    remember(attempt, false);
  } catch (error) {
    // Had any try with this id landed, the name would not be refused as taken.
    const neverLanded = hasCode(error, "name_taken") || !(earlier || mayHaveLanded(error));
    if (neverLanded) remember(attempt, false);
    throw hasCode(error, "sign_up_closed") ? new Error(CLOSED) : error;
  }
}

// A client for Puzzlebox's /v1 API, for browsers and Node.

export { Client } from "./client.js";
export { ApiError, hasCode, isUnknownKey, mayHaveLanded } from "./errors.js";
export { Feed } from "./feed.js";
export { LiveRace } from "./live-race.js";
export { isOver, MoveQueue } from "./move-queue.js";
export { randomId } from "./transport.js";

export * from "../declarations/index.js";
export type * from "./shapes.js";

// What a page that is only watched does without.
export { claim } from "./claim.js";
export { Controls } from "./controls.js";
export { Outbox } from "./outbox.js";

// What a page that is only watched does without.
export { claim } from "./claim.js";
export { Focus } from "./focus.js";
export { Outbox } from "./outbox.js";

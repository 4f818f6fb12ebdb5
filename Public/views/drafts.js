/** @type {Map<string, unknown[]> | null} By the fields that they were entered in. */
let handover = null;

/** @param {Views.Field[]} fields */
const signature = (fields) => JSON.stringify(fields.map(({ id }) => id));

/**
 * Carries what was entered from the screens of a session that has gone to those that take their place. Only screens
 * that come and go with the same tree share drafts, so none turns up in a form that is opened later.
 */
export class Drafts {
  constructor() {
    if (!handover) {
      handover = new Map();
      Promise.resolve().then(() => {
        handover = null;
      });
    }
    this.left = handover;
  }

  /** @param {Views.Field[]} fields */
  leave(fields) {
    this.left.set(
      signature(fields),
      fields.map((field) => field.draft()),
    );
  }

  /** @param {Views.Field[]} fields */
  restore(fields) {
    const drafts = this.left.get(signature(fields)) || [];
    this.left.delete(signature(fields));
    for (const [index, draft] of drafts.entries()) if (draft !== undefined) fields[index].restore(draft);
  }
}

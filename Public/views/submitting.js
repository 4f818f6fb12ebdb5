/** @type {WeakMap<Element, Promise<void>>} Each form's latest submission. */
const submissions = new WeakMap();

/**
 * Sends a form once the server has answered its last submission, whose answer may have cleared a field.
 * @param {Element} form
 * @param {Views.Node} button
 * @param {Views.Scope} scope
 */
export function submit(form, button, scope) {
  const last = submissions.get(form) || Promise.resolve();
  submissions.set(
    form,
    last.then(() => send(form, button, scope)),
  );
}

/**
 * @param {Element} form
 * @param {Views.Node} button
 * @param {Views.Scope} scope
 */
async function send(form, button, scope) {
  const fields = scope.screen.fields.filter(({ control }) => form.contains(control));
  const reveal = () => fields.filter((field) => field.reveal());
  for (const field of fields) field.finish();
  // It is sent even with problems showing, since only the server knows of all, and whether they still hold.
  const tooLong = reveal().find((field) => field.isTooLong());
  if (tooLong) return tooLong.control.focus();
  const releases = fields.map((field) => field.hold());
  await scope.screen.send(button, scope, {}, (reason) => {
    const [wrong] = reveal();
    if (wrong) wrong.control.focus();
    else console.warn(reason);
  });
  for (const release of releases) release();
}

/**
 * Sends what is typed in `field` as the Input `name`.
 *
 * Pass the result to `scene.on` if the server may set the text too. Its text waits until the
 * person has left the field or pressed Enter, and until the server has seen all they typed.
 * @param {Scene} scene
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {string} name
 * @returns {(text: string | null) => void}
 */
export function bindText(scene, field, name) {
  /** @type {string | null} */
  let offered = null;
  let unanswered = 0;
  let isTyping = false;
  let wasDropped = false;

  function takeOffer() {
    if (offered === null || isTyping || unanswered > 0 || wasDropped) return;
    if (field.value !== offered) field.value = offered;
    offered = null;
  }

  async function send() {
    offered = null;
    unanswered += 1;
    let wasRefused = false;
    const isTaken = await scene.send(name, field.value, (reason) => {
      wasRefused = true;
      console.warn(reason);
    });
    wasDropped = !isTaken && !wasRefused;
    unanswered -= 1;
    takeOffer();
  }

  function stopTyping() {
    isTyping = false;
    takeOffer();
  }

  field.addEventListener("input", () => {
    isTyping = true;
    send();
  });
  field.addEventListener("change", stopTyping);
  field.addEventListener("blur", stopTyping);
  scene.onReconnect((isNewSession) => {
    if (wasDropped || (isNewSession && field.value !== "")) send();
  });

  return (text) => {
    offered = text || "";
    takeOffer();
  };
}

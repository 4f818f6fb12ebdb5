import { defineScene, h, hrefOf, icon, outsideLink, setText } from "../runtime/vitrine.js";

defineScene("login", (scene) => (window.top === window ? form(scene) : framedNotice(scene)));

/**
 * Nobody should learn to type a password into another site's page, which could not keep the cookie anyway.
 * @param {Scene} scene
 */
function framedNotice(scene) {
  const message = h("p");
  scene.on("alertMessage", (text) => {
    message.textContent = text || "This board needs a sign-in, or a share link.";
  });
  return h(
    "div.notice.framed-login",
    message,
    outsideLink(location.href, "Open in a new tab ", icon("outside")),
  );
}

/** @param {Scene} scene */
function form(scene) {
  const username = h("input", {
    name: "username",
    autocomplete: "username",
    autocapitalize: "none",
    spellcheck: "false",
    autofocus: true,
  });
  const password = h("input", {
    name: "password",
    type: "password",
    autocomplete: "current-password",
    required: true,
    autofocus: true,
  });
  const nameField = h("label", "Name", username);
  const passwordName = h("span", "Password");
  const hint = h(
    "p.muted",
    { hidden: true },
    "It is VITRINE_TOKEN, or the admin-token file in the data folder.",
  );
  const button = h("button.primary", "Sign in");
  // With a target, it is the browser's to follow.
  const link = h("a.button.primary", { target: "_self" });
  const singleSignOn = h("div.single-sign-on", { hidden: true }, link, h("p.muted", "or"));

  scene.on("singleSignOn", (/** @type {{ title: string, route: string } | null} */ offer) => {
    singleSignOn.hidden = !offer;
    button.classList.toggle("primary", !offer);
    if (!offer) return;
    setText(link, `Continue with ${offer.title}`);
    link.href = hrefOf(offer.route);
  });

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    scene.send("submit", { username: username.value, password: password.value });
  }

  scene.on("asksForToken", (asksForToken) => {
    if (nameField.hidden === asksForToken) return;
    nameField.hidden = asksForToken;
    hint.hidden = !asksForToken;
    passwordName.textContent = asksForToken ? "Admin token" : "Password";
    // Password managers file a password under a name.
    username.value = asksForToken ? "admin" : "";
    if (asksForToken && document.hasFocus()) password.focus();
  });
  scene.on("isLoading", (isLoading) => {
    if (button.disabled && !isLoading) password.select();
    button.disabled = isLoading;
  });
  return h(
    "form.login.card",
    // Should it ever be submitted natively, the password must not end up in the address.
    { method: "post", onsubmit },
    h("img", { src: "assets/runtime/icon.svg", alt: "" }),
    h("h1", "Sign in"),
    singleSignOn,
    nameField,
    h("label", passwordName, password),
    hint,
    scene.text("alertMessage", h("p.complaint", { role: "alert" })),
    button,
  );
}

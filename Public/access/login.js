import { defineScene, h, hrefOf, icon, logo, outsideLink, said, setText, t } from "../runtime/kit.js";

defineScene("login", (scene) => (window.top === window ? form(scene) : framedNotice(scene)));

/**
 * Nobody should learn to type a password into another site's page, which could not keep the cookie anyway.
 * @param {Scene} scene
 */
function framedNotice(scene) {
  const message = h("p");
  scene.on("alertMessage", (text) => {
    message.textContent = said(text) || t("This board needs a sign-in, or a share link.");
  });
  return h(
    "div.notice.framed-login",
    message,
    outsideLink(location.href, t("Open in a new tab"), " ", icon("outside")),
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
  const nameField = h("label", t("Name"), username);
  const passwordName = h("span", t("Password"));
  const hint = h(
    "p.muted",
    { hidden: true },
    t("It is VITRINE_TOKEN, or the admin-token file in the data folder."),
  );
  const complaint = h("p.complaint", { role: "alert" });
  scene.on("alertMessage", (text) => setText(complaint, said(text)));
  const button = h("button.primary", t("Sign in"));
  // With a target, it is the browser's to follow.
  const link = h("a.button.primary", { target: "_self" });
  const singleSignOn = h("div.single-sign-on", { hidden: true }, link, h("p.muted", t("or")));

  scene.on("singleSignOn", (/** @type {{ title: string, route: string } | null} */ offer) => {
    singleSignOn.hidden = !offer;
    button.classList.toggle("primary", !offer);
    if (!offer) return;
    setText(link, t("Continue with {0}", offer.title));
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
    passwordName.textContent = asksForToken ? t("Admin token") : t("Password");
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
    logo(),
    h("h1", t("Sign in")),
    singleSignOn,
    nameField,
    h("label", passwordName, password),
    hint,
    complaint,
    button,
  );
}

import { formatAge } from "../dashboard/format.js";
import { h, icon, setText, t, updateList } from "../runtime/kit.js";

/**
 * @typedef {object} Display
 * @property {string} id
 * @property {string} name
 * @property {boolean} online
 * @property {number | null} lastSeen
 * @property {{ width: number, height: number, scale: number } | null} resolution
 * @property {string} playlist
 * @property {string[]} [restrictedBoards]
 * @property {string | null} route Null while nothing is due.
 * @property {boolean} paused
 * @property {"takeover" | "message" | null} cover What hides its route.
 */

const DURATIONS = { "5m": t("5 minutes"), "30m": t("30 minutes"), "2h": t("2 hours"), "8h": t("8 hours") };

/**
 * Shows in `element` whether a display is online, its resolution and what it plays.
 * @param {HTMLElement} element
 * @param {Display} display
 * @param {number} now
 */
export function setStatus(element, display, now) {
  const { online, lastSeen, resolution, playlist, restrictedBoards, route, paused, cover } = display;
  if (element.dataset.online !== String(online)) {
    element.dataset.online = String(online);
    element.textContent = "";
    element.append(icon(online ? "ok" : "unknown"), h("span"));
  }
  const facts = [
    online ? t("Online") : lastSeen ? t("Last seen {0}", formatAge(lastSeen, now)) : t("Never seen"),
  ];
  if (resolution) {
    const { width, height, scale } = resolution;
    facts.push(`${Math.round(width * scale)} × ${Math.round(height * scale)}`);
  }
  facts.push(`${t("Playlist")} ${playlist}`);
  if (restrictedBoards) facts.push(t("Sees the restricted {0}", restrictedBoards.join(", ")));
  if (online && cover) facts.push(cover === "takeover" ? t("Showing a takeover") : t("Showing a message"));
  else if (route === null) facts.push(t("Nothing is due"));
  else if (online) facts.push(paused ? t("Paused on {0}", route) : t("Showing {0}", route));
  setText(element.children[1], facts.join(" · "));
}

/**
 * Keeps an Output, a list of names, as the options of a `select` or a `datalist`.
 * @template {HTMLElement} List
 * @param {Scene} scene
 * @param {string} output
 * @param {List} list
 */
export function options(scene, output, list) {
  scene.on(output, (names) =>
    updateList(list, names, String, (name) => ({ element: h("option", String(name)) })),
  );
  return list;
}

/**
 * One field and a button, which send `{[key]: text}` as a command.
 * @param {Scene} scene
 * @param {string} key
 * @param {string} label
 * @param {string} verb
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {string} [usualTime] How long the command lasts by default. Given this, the form offers other times.
 */
export function commandForm(scene, key, label, verb, field, usualTime) {
  const times = Object.entries({ "": usualTime, ...DURATIONS }).map(([value, text]) =>
    h("option", { value }, text || ""),
  );
  const time = h("select", { "aria-label": t("How long") }, ...times);
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const { value } = field;
    const isSent = await scene.send("command", { [key]: value, for: time.value || undefined });
    if (isSent && key === "message" && field.value === value) field.value = "";
  };
  return h(
    "form.display-command",
    { onsubmit },
    h("label", label, field),
    usualTime ? time : null,
    h("button", verb),
  );
}

/**
 * The controls that work alike for one display and for all.
 * @param {Scene} scene
 */
export function remoteControl(scene) {
  const names = { pause: t("Pause"), resume: t("Resume"), next: t("Next"), reload: t("Reload") };
  const actions = Object.entries(names).map(([action, title]) =>
    h("button", { type: "button", onclick: () => scene.send("command", { action }) }, title),
  );
  const routes = options(scene, "routes", h("datalist", { id: `routes-${scene.id}` }));
  const route = h("input", {
    list: routes.id,
    required: true,
    placeholder: "/boards/…",
    autocapitalize: "off",
  });
  const playlist = options(scene, "playlists", h("select"));
  const element = h(
    "div.remote-control",
    h("div.actions", ...actions),
    commandForm(scene, "message", t("Message"), t("Send"), h("input", { maxlength: 500 }), t("1 minute")),
    commandForm(scene, "show", t("Route"), t("Show"), route, t("Until resumed")),
    commandForm(scene, "playlist", t("Playlist"), t("Assign"), playlist),
    routes,
  );
  return { element, playlist };
}

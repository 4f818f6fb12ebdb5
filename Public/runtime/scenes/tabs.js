import {
  actionLink,
  defineScene,
  h,
  hrefOf,
  logo,
  said,
  setAttributes,
  setIcon,
  setText,
  t,
  updateList,
} from "../kit.js";

/** @typedef {{ id: string, title: string, route: string, group?: string, icon?: Picture }} Tab */

/** @type {((scene: Scene) => Element)[]} What an app puts beside the tabs. */
export const tools = [];

/** @param {Tab} tab A board's title is the user's own. */
export const titleOf = ({ title, route }) => (/^\/boards\/(?!pushed$)/.test(route) ? title : said(title));

defineScene("tabs", (scene) => {
  const bar = h("nav", { "aria-label": t("Sections") });
  const members = h("nav.group", { "aria-label": t("Boards") });

  /** @param {Tab} tab */
  function makeTab({ id }) {
    const [picture, title] = [h("span.picture"), h("bdi")];
    // Unlike going to its route, selecting a tab returns to where it was left.
    const element = actionLink(() => scene.send("select", id), picture, title);
    /** @param {Tab} tab */
    const update = (tab) => {
      setIcon(picture, tab.icon);
      setText(title, titleOf(tab));
      setAttributes(element, {
        href: hrefOf(tab.route),
        "aria-current": id === scene.get("selected") && "page",
      });
    };
    return { element, update };
  }

  /** @type {(list: HTMLElement, tabs: Tab[]) => void} */
  function show(list, tabs) {
    list.hidden = tabs.length === 0;
    updateList(list, tabs, (tab) => tab.id, makeTab);
    const current = /** @type {HTMLElement | null} */ (list.querySelector("[aria-current]"));
    if (current) list.scrollLeft = current.offsetLeft - (list.clientWidth - current.offsetWidth) / 2;
  }

  function draw() {
    /** @type {Tab[]} */
    const tabs = scene.get("tabs") || [];
    const current = tabs.find(({ id }) => id === scene.get("selected"));
    const groupOf = (/** @type {Tab=} */ tab) =>
      tabs.filter(({ group }) => group && tab && group === tab.group);
    // A group stands where its first board would, and leads to that.
    const entries = tabs
      .filter((tab) => (groupOf(tab)[0] || tab) === tab)
      .map((tab) => {
        const target = current && groupOf(tab).includes(current) ? current : tab;
        return { ...target, title: tab.group || tab.title, icon: tab.icon };
      });
    show(bar, entries);
    show(members, groupOf(current));
  }

  scene.on("tabs", draw);
  scene.on("selected", draw);
  const brand = h("div.brand", logo(), scene.text("title", h("bdi")));
  const header = h(
    "header",
    brand,
    bar,
    tools.map((make) => make(scene)),
    scene.slot("account"),
  );
  return h(
    "div.tabs",
    header,
    members,
    scene.slot("notice"),
    scene.slot("banner"),
    h("main", scene.selectedTab()),
  );
});

import { formatAge, formatNumber } from "../dashboard/format.js";
import { defineScene, h, icon, setOutsideLink, setText, t, updateList } from "../runtime/kit.js";
import { alertBanner, fullNameIn, heading, placeholder } from "./parts.js";

const FACTS = {
  stars: t("Stars"),
  forks: t("Forks"),
  issues: t("Open issues"),
  language: t("Language"),
  license: t("Licence"),
  lastPush: t("Last push"),
};

defineScene("repositoryDetail", (scene) => {
  const title = h("h1");
  const link = h("a.button.primary", t("Open on GitHub"), icon("outside"));
  const description = h("p.about");
  const topics = h("ul.topics", { "aria-label": t("Topics") });
  const facts = Object.entries(FACTS).map(([key, label]) => ({ key, label, value: h("dd") }));
  const cards = facts.map(({ label, value }) => h("div.card", h("dt", label), value));
  const content = h("div", description, topics, h("dl", ...cards));
  const loading = h("div.card.ranking", placeholder(3));

  function draw() {
    const repository = scene.get("repository");
    setOutsideLink(link, repository && repository.url);
    link.hidden = !link.href;
    content.hidden = !repository;
    loading.hidden = Boolean(repository) || scene.get("isLoading") === false;
    if (!repository) return;
    setText(description, repository.description);
    updateList(topics, repository.topics || [], String, (topic) => ({ element: h("li.pill", topic) }));
    const lastPush = repository.pushedAt && formatAge(repository.pushedAt, scene.now());
    for (const { key, value } of facts) setText(value, formatNumber({ ...repository, lastPush }[key]));
  }

  scene.on("title", fullNameIn(title));
  scene.on("repository", draw);
  scene.on("isLoading", draw);
  scene.onTick(draw);
  draw();
  return h("section.repository-screen", heading(scene, title, link), alertBanner(scene), loading, content);
});

import { deferScenes } from "../runtime/stage/deferred.js";

// A later folder's styles come after an earlier one's.
deferScenes("dialogs", ["alert", "notFound"]);
deferScenes("account", []);
deferScenes("access", ["login", "share", "auditLog"]);

deferScenes("actions", ["button", "list", "status", "table", "checkDetail", "alertList"]);
deferScenes("embed", ["embed"]);
deferScenes("notes", ["blank"]);
deferScenes("charts", ["chart", "heatmap", "timeline", "widgetDetail", "checkDetail"]);
deferScenes("chart-extras", ["heatmap", "timeline", "boardControls"]);
deferScenes("chart-reader", []);
deferScenes("heatmap", ["heatmap", "widgetDetail"]);
deferScenes("timeline", ["timeline", "widgetDetail"]);
deferScenes("details", ["widgetDetail", "checkDetail"]);
deferScenes("kiosk", ["kiosk", "pairing", "takeover", "takeoverBanner", "message"]);
deferScenes("problems", ["configurationErrors"]);
deferScenes("repositories", ["repositoryList", "repositoryDetail", "languageList"]);
deferScenes("figures", ["number", "gauge", "clock", "widgetDetail"]);
deferScenes("number-change", []);
deferScenes("groups", [
  "bars",
  "pie",
  "agenda",
  "links",
  "widgetDetail",
  "list",
  "status",
  "table",
  "repositories",
]);
for (const kind of ["clock", "agenda", "weather", "links"]) deferScenes(kind, [kind]);
deferScenes("bars", ["bars", "table", "widgetDetail"]);
deferScenes("pie", ["pie", "widgetDetail"]);
deferScenes("lists", ["list", "lookup", "text", "repositories", "share"]);
deferScenes("media", ["image", "iframe"]);
deferScenes("status", ["status", "checkDetail"]);
deferScenes("checks", ["checkDetail"]);
deferScenes("alerts", ["alertList", "silenceForm"]);
deferScenes("tables", ["table", "record"]);
deferScenes("explore", ["boardControls", "section"]);
deferScenes("displays", ["displayList", "displayDetail", "pairDisplay"]);

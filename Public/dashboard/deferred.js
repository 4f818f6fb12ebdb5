import { deferScenes } from "../runtime/stage/deferred.js";

deferScenes("displays", ["displayList", "displayDetail", "pairDisplay"]);
deferScenes("explore", ["boardControls", "section"]);

import { defineScene, h } from "../runtime/vitrine.js";

defineScene("offer", () => h("h1", "Compiled in"));

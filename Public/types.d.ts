/** Types that views use everywhere, and so need not import. */
type Scene = import("./runtime/stage/scene.js").Scene;
type Format = import("./dashboard/format.js").Format;

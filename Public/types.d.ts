/** Types that views use everywhere, and so need not import. */
type Scene = import("./runtime/stage/scene.js").Scene;
type Format = import("./dashboard/format.js").Format;
/** An icon that the configuration names. */
type Picture = { path?: string; text?: string; file?: string };
type Input = { scene?: string; name: string; value?: unknown; onRefusal?: (reason: string) => void };

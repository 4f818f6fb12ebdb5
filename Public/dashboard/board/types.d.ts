import type { Level } from "./health.js";


/** The `state` Output of every widget. */
export interface State {
  title: string;
  size: { columns: number, rows: number };
  phase: "loading" | "empty" | "ready" | "failed";
  data: any;
  updatedAt: number | null;
  health: { level: Level, stale: boolean, error: string | null, takeover?: "active" | "acknowledged", silenced?: true };
  isSample: boolean;
  canShowSample: boolean;
  isPushed: boolean;
  detail: string | null;
  timezone: string | null;
  /** Whether the error is about the value shown, which is then not old. */
  isUnjudged?: boolean;
  download?: string;
  /** The route of a row's own screen, but for `row`. */
  rowsAt?: string;
  /** On a finer grid, the nearest size on the usual one. */
  coarseSize?: { columns: number, rows: number };
  /** Says that it does not show its board's range. */
  remark?: string;
  isOfRange?: boolean;
  /** The end of that range, if it is over. */
  asOf?: number;
  icon?: Picture;
  /** Of its frame and its rows. The folder `notes` draws that too. */
  look?: { icons?: [name: string, icon: Picture][], hidesTitle?: true, hidesFrame?: true, card?: string };
  /** What the file tells of it. Any widget that needs the folder `notes` has this. */
  notes?: { description?: string, empty?: string, unsupported?: string[], credit?: { text: string, url: string }[] };
}

/** What one kind of widget puts in the frame. */
export interface Content {
  element: Node;
  /** Called with each value that is ready. */
  update?: (data: any, state: State) => void;
  /** A control beside the title. */
  tool?: Element;
  /** Whether it fits in half the width of a phone. */
  isCompact?: boolean;
}

export interface Run {
  state: "running" | "succeeded" | "failed" | "unknown";
  /** The values that it was given. */
  about?: string | null;
  /** The row that they came from. */
  row?: string | null;
  started?: number;
  ended?: number | null;
  result?: string | null;
  /** It has values from another widget or choice, so that nothing more is said of it here. */
  isElsewhere?: true;
}

/** An item of the Output `actions`. */
export interface Action {
  name: string;
  title: string;
  run: Run | null;
}

export as namespace Views;

/** One view of a screen's `layout`. docs/protocol.md says more. */
export interface Node {
  id: string;
  type: string;
  options?: any;
  /** Where each of its values is found. */
  values?: Record<string, { value?: unknown; output?: string; cell?: number }>;
  children?: Node[];
}

/** What a view has from those around it. */
export interface Scope {
  screen: import("./screen.js").Screen;
  isDisabled: boolean;
  /** The key and the values of the row that it is in. */
  row?: { key: string; cells: unknown[] };
}

export interface Drawn {
  element: HTMLElement;
  update?: (values: any, scope: Scope, node: Node) => void;
}

export type Draw = (node: Node, scope: Scope) => Drawn;

/** What a screen needs of each of its fields. */
export interface Field {
  id: string;
  control: HTMLElement;
  /** Sends what the server has not heard. */
  catchUp(): void;
  /** Ends the typing in it. */
  finish(): void;
  /** Shows its problem from now on, and says whether it has one that stops its form. */
  reveal(): boolean;
  isTooLong(): boolean;
  /** Keeps edits back while its form is being sent, until the result is called. */
  hold(): () => void;
  /** What the person entered, if a new session should be told of it. */
  draft(): unknown;
  restore(draft: unknown): void;
}

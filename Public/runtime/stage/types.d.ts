
/** A scene's place in the tree, as the server sends it. */
export interface SceneNode {
  id: string;
  kind: string;
  parent: string | null;
  presentation: "root" | "push" | "modal" | "tab" | "slot";
  inputs: string[];
  slot?: string;
  dismissible?: boolean;
}

/** What a stage needs of the session that it draws. */
export interface Session {
  now: () => number;
  /** Absent if read-only. */
  send?: (input: Input) => Promise<boolean>;
}

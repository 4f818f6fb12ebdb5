// The folder has only styles.
export {};

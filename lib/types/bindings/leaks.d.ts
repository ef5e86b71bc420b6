interface Bindings {
  leaks: {
    begin(name: string, isListeners: boolean, traits: number): Box;
    /** True if the running line is now suspected for it. */
    step(leak: Box, size: number, entryBytes: number, isOpaque: boolean): boolean;
    drop(leak: Box): void;
  };
}

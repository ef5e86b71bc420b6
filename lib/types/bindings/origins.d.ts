interface Bindings {
  /** An origin is the number of a stack, or 0 for none. */
  origins: {
    currentOrigin(): number;
    setTickOrigin(origin: number): void;
  };
}

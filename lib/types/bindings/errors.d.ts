interface Bindings {
  errors: {
    /** Gives the engine's own errors V8's words, and a `stack` with these accessors. */
    adoptEngineErrors(
      names: PropertyKey[],
      get: () => unknown,
      set: (value: unknown) => void,
    ): void;
    /** Where the program threw this value, if it is the last that it threw. */
    throwSite(thrown: unknown): [file: string, line: number, column: number] | undefined;
  };
}

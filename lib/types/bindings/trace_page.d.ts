interface Bindings {
  trace_page: {
    /** Writes an event with those of `keys` that are not undefined in `fields`. */
    note(
      kind: string,
      keys: string[],
      fields: Record<string, string | string[] | number | boolean | undefined>,
    ): void;
    /** Begins a further step of the running task, if its microtasks have ended the last. */
    requireStep(): void;
  };
}

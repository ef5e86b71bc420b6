interface Bindings {
  cache: {
    /** Undefined if the user has no cache folder. */
    pathFor(kind: string, source: string): string | undefined;
    /** Undefined if the entry is missing or damaged. */
    read(path: string): string | undefined;
    /** A failure is ignored: the next run does the work again. */
    write(path: string, text: string): void;
    /** Undefined if no bytecode is kept. */
    codeFolder(): string | undefined;
    flushCode(): void;
  };
}

interface Bindings {
  console: {
    /** Whether the descriptor is a terminal, or the environment speaks of forcing colours. */
    mayShowColors(fd: number): boolean;
    /** How many columns of a terminal a code point takes. */
    columnCount(codePoint: number): number;
  };
}

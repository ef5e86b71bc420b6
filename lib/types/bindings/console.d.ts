interface Bindings {
  console: {
    /** Whether the descriptor is a terminal, or the environment speaks of forcing colours. */
    mayShowColors(fd: number): boolean;
  };
}

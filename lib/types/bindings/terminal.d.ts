interface Bindings {
  terminal: {
    isTerminal(fd: number): boolean;
    windowSize(fd: number): [columns: number, rows: number] | Status;
  };
}

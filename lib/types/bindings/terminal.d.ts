interface Bindings {
  terminal: {
    isTerminal(fd: number): boolean;
    windowSize(fd: number): [columns: number, rows: number] | Status;
    /** The first mode is put back at exit and on a fatal signal. */
    setRawMode(fd: number, isRaw: boolean): Status;
    /** If standard input blocks now, it will again at exit and on a fatal signal. */
    preserveInput(): Status;
  };
}

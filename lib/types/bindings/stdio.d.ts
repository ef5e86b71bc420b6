interface Bindings {
  stdio: {
    /** 0 if all is written, and 1 if some is queued. A string goes out as UTF-8. */
    write(fd: number, data: string | ArrayBufferView): Status;
    writeLine(fd: number, text: string): Status;
    /** Waits until nothing is queued. */
    flush(fd: number): void;
    /** The bytes handed over so far for a standard descriptor; 0 for any other. */
    countSent(fd: number): number;
    /** A socket counts as one. */
    isPipe(fd: number): boolean;
    /** Calls back when what is queued now has left. One wait at a time for each descriptor. */
    whenWritten(fd: number, callback: (status: Status) => void): void;
  };
}

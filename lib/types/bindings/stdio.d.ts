interface Bindings {
  stdio: {
    /** Returns once all is written. A string goes out as UTF-8. */
    write(fd: number, data: string | ArrayBufferView): Status;
    writeLine(fd: number, text: string): Status;
  };
}

interface Bindings {
  /** Times are in milliseconds from the start of the run. */
  waiting: {
    /** Its first 32 bits change with each callback. */
    callbackCount: ArrayBuffer;
    /** Two doubles that `readClock` fills: the time, and how much of it the loop has slept. */
    clock: ArrayBuffer;
    readClock(): void;
    noteWait(place: number, from: number, to: number): void;
    /** A row's waits so far, and as they were when this last returned true. */
    noteRow(
      place: number,
      usesResult: boolean,
      count: number,
      ms: number,
      toldCount: number,
      toldMs: number,
    ): boolean;
  };
}

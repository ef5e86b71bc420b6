interface Bindings {
  tasks: {
    /** The slot of the task to run now, which is free again; -1 when the run is over. */
    next(): number;
    /** The loop's clock, read afresh, in whole milliseconds. */
    now(): number;
    /** Restarts the timer in `slot`, or with -1 starts a new one. Returns its slot. */
    startTimer(
      slot: number,
      delay: number,
      start: number | undefined,
      referenced: boolean,
      repeats: boolean,
    ): number;
    cancelTimer(slot: number): void;
    referenceTimer(slot: number, referenced: boolean): void;
    timerCount(): number;
    addImmediate(): number;
    /** See immediates_add_ahead. */
    addImmediateAhead(): number;
    cancelImmediate(slot: number): void;
    referenceImmediate(slot: number, referenced: boolean): void;
    immediateCount(): number;
  };
}

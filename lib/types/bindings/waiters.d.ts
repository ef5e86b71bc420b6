interface Bindings {
  /** A `cell` is a view of one element. */
  waiters: {
    wait(cell: ArrayBufferView, expected: number | bigint, timeoutMs: number): string;
    /** The same, but in virtual time other actors run meanwhile, and the time-out is by that. */
    waitByLoopsClock(cell: ArrayBufferView, expected: number | bigint, timeoutMs: number): string;
    /** False if the cell holds another value. Every call must give the same listener. */
    waitAsync(
      cell: ArrayBufferView,
      expected: number | bigint,
      id: number,
      listener: (id: number) => void,
    ): boolean;
    /** False if the waiter has been notified. */
    cancel(id: number): boolean;
    /** In virtual time, other actors may run here. `which` counts the operations alphabetically. */
    beforeAtomic(which: number, index: number, present: number): void;
    notify(cell: ArrayBufferView, count: number): number;
  };
}

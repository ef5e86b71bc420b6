interface Bindings {
  /** A `cell` is a view of one element. */
  waiters: {
    wait(cell: ArrayBufferView, expected: number | bigint, timeoutMs: number): string;
    notify(cell: ArrayBufferView, count: number): number;
  };
}

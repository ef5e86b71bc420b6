interface Bindings {
  clock: {
    /** Since the runtime began, by the loop's clock. */
    nowMs(): number;
    /** How long the loop has slept in all. */
    idleMs(): number;
    /** The engine's start and its end, the end of booting, and the loop's start and end. -1 until it comes. */
    milestoneMs(index: number): number;
    /** When the runtime began, by the monotonic clock and by the calendar. */
    originMs: number;
    timeOrigin: number;
    /** Blocks, by the loop's clock. */
    sleep(ms: number): void;
    /** In virtual time, what `Date.now()` gives. */
    dateMs(): number;
    /** For Math.random, in virtual time. */
    random?: (isInContext: boolean) => number;
  };
}

interface Bindings {
  /** The doctor's waits that never end. A place is as in `doctor`, and times are in milliseconds. */
  stuck: {
    /** Each is a `source_kind`. */
    AWAIT: number;
    THEN: number;
    /** Each is a `work_range`. */
    ON_LINE: number;
    BELOW: number;
    ANYWHERE: number;
    /** Each is a `wait_reason`. */
    DRY: number;
    ABANDONED: number;
    NOT_RELEASED: number;
    DEADLOCK: number;
    HOLDER_STUCK: number;
    LOST_SLOT: number;
    setCollector(collect: (isDry: boolean, stoppedAt: number) => void): void;
    coarseNow(): number;
    fulfilledWith(promise: unknown, otherwise: unknown): unknown;
    /** Whether it is a promise that nothing waits for. */
    isUnhandled(value: unknown): boolean;
    /** Collects garbage, and leaves undefined for each promise that only this list held. */
    dropUnreachable(promises: unknown[]): void;
    /** Whether a source that was made there since then keeps the loop alive. */
    hasWork(range: number, place: number, since: number): boolean;
    addStuck(
      place: number,
      kind: number,
      reason: number,
      call: string,
      waited: number,
      isOngoing: boolean,
    ): void;
    /** These two add to the last that `addStuck` told of. */
    addWaiter(place: number, kind: number): void;
    addHolder(place: number, call: string, age: number): void;
  };
}

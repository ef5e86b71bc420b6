interface Bindings {
  /** A place is the number of a stack, or 0 for none. */
  unread: {
    /** Each is an `unread_form`. */
    RESPONSE: number;
    FETCHED: number;
    STDOUT: number;
    STDERR: number;
    AWAITED: number;
    PIPED: number;
    setCollector(collect: (isDry: boolean, patienceMs: number) => void): void;
    /** In milliseconds, and coarse. */
    now(): number;
    /** 0 unless a line of the user's called lib/ itself. */
    callerPlace(): number;
    /** The function of lib/ that is called there. */
    calleeAt(place: number): string;
    addUnread(place: number, form: number, subject: string, ms: number): void;
    /** A request that waits for the socket of the last one added. */
    addQueued(place: number): void;
  };
}

interface Bindings {
  /** A lock's name is given as JSON. A claim's number is above 0, and is its thread's own. */
  locks: {
    /** Once, before the rest. The endpoint gets a message when another thread has made news. */
    join(): Endpoint;
    claim(name: string, number: number, flags: number): void;
    /** Gives up the lock, or the wait. */
    release(name: string, number: number): void;
    /** A claim's number and what has happened to it, by turns. */
    takeNews(): number[];
    /** This thread's claims as `[name, is shared, is held]` in JSON, with commas between. */
    describe(): string;
  };
}

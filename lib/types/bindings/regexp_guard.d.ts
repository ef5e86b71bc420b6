interface Bindings {
  regexp_guard: {
    /** Of the real clock, also under virtual time. */
    microseconds(): number;
    /** Throws a RangeError if there is a match after all. */
    confirmNoMatch(source: string, flags: string, text: string, start: number): void;
  };
}

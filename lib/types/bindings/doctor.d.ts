interface Bindings {
  /** A place is the number of a stack, or 0 for none. */
  doctor: {
    WRITES: number;
    PUSHES: number;
    ARRAY: number;
    /** Each is a `source_kind`. */
    TICK: number;
    THEN: number;
    MICROTASK: number;
    REJECTIONS: number;
    /** Returns the memory of `chain_flags`, in src/doctor/samples.h. */
    openChains(queueMarker: (asksThen: boolean) => void): ArrayBuffer;
    definePlace(functionName: string, place: FramePlace | undefined): number;
    currentPlace(): number;
    askSample(): void;
    noteBlockingCall(begins: boolean): void;
    /** Takes and returns the test of a loop that reads the clock. */
    probeSpin(goesOn: unknown): unknown;
    noteProgress(): void;
    noteQueuer(place: number, kind: number): void;
    /** Undefined for what is no promise. */
    isPending(value: unknown): boolean | undefined;
    beginGrowth(form: number, subject: string, isInBytes: boolean): Box;
    stepGrowth(growth: Box, size: number, additions: number): void;
  };
}

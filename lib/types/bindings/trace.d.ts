interface Bindings {
  trace: {
    hasCalls: boolean;
    hasPackageCalls: boolean;
    /** `queueMarker` queues one microtask, which calls `markerRan`. */
    open(queueMarker: () => void): void;
    markerRan(): void;
    defineFile(path: string, text: string): number;
    defineFunction(name: string, file: number, line: number, column: number): number;
    /** Whether the process.nextTick that is running was called by the program. It is slow. */
    programCallsNextTick(): boolean;
    makeTick(name: string, isBuiltIn: boolean): number;
    /** With no name, which is quicker. */
    makeBuiltInTick(): number;
    makeMicrotask(name: string, kind: string, isReady: boolean): number;
    beginJob(job: number, isTick: boolean): void;
    letJobEnd(): void;
    /** Names the function of the timer or immediate that is made next. */
    nameCallback(name: string): void;
    noteError(
      origin: string,
      message: string,
      isHandled: boolean,
      path: string,
      line: number,
      column: number,
    ): void;
    // The probes: see src/runtime/trace/frames.h.
    enter(functionNumber: number): number;
    line(token: number, line: number, column: number): void;
    leave(token: number): void;
    resume<Value>(token: number, value: Value): Value;
    pauseAtYield<Value>(token: number, value: Value): Value;
    pauseAtAwait(token: number, line: number, column: number, isReady: boolean): void;
  };
}

interface Bindings {
  trace: {
    hasCalls: boolean;
    hasPackageCalls: boolean;
    /** `queueMarker` queues one microtask, which calls `markerRan`. */
    open(queueMarker: () => void): void;
    markerRan(): void;
    defineFile(path: string, text: string | undefined): number;
    defineFunction(
      name: string,
      isTopLevel: boolean,
      file: number,
      line: number,
      column: number,
    ): number;
    /** Whether the process.nextTick that is running was called by the program. It is slow. */
    programCallsNextTick(): boolean;
    makeTick(name: string, isBuiltIn: boolean): void;
    /** For a trace without calls, where those that run in a row are one item. */
    makeBuiltInTick(): void;
    /** The oldest. The next tick, or the next stage of the drain, ends its step. */
    beginTick(): void;
    makeMicrotask(name: string, kind: string, isReady: boolean): number;
    beginMicrotask(job: number): void;
    letJobEnd(): void;
    /** Names the function of the timer or immediate that is made next. */
    nameCallback(name: string): void;
    noteError(
      origin: string,
      message: string,
      isHandled: boolean,
      file: number,
      line: number,
      column: number,
    ): void;
    /** An IPC channel is known by its child's launch: see src/trace/actors.h. */
    ownLaunch: number;
    lastLaunch(): number;
    noteMessage(isSent: boolean, launch: number, isToChild: boolean, number: number): void;
    // The probes: see src/trace/frames.h.
    enter(functionNumber: number): number;
    line(token: number, file: number, line: number, column: number): void;
    leave(token: number): void;
    noteThrow(token: number, message: string): void;
    meetException(token: number, message: string): void;
    fail(token: number, message: string, isAsync: boolean): void;
    noteCatch(token: number, file: number, line: number, column: number): void;
    resume<Value>(token: number, value: Value): Value;
    pauseAtYield<Value>(token: number, value: Value): Value;
    pauseAtAwait(token: number, file: number, line: number, column: number, isReady: boolean): void;
  };
}

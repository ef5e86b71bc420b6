interface Bindings {
  contexts: {
    /** A new global object. */
    create(
      takesSandbox: boolean,
      onUnhandledRejection?: (promise: Promise<unknown>, reason: unknown) => void,
    ): any;
    /** The globals made by `create`, with a callback, that have not been collected. */
    list(): (typeof globalThis)[];
    /** See src/engine/contexts.h. */
    setSandbox(global: object, sandbox: object | undefined): void;
    queueJobs(global: object, queue: unknown[]): boolean;
    divertThenables(global: object, queueExample: () => void, state: object, run: Function): void;
    exchangeBodies(builtIn: Function, other: Function): void;
    evaluate(global: object, source: string, url: string, firstLine: number): any;
    forbidEval(global: object): void;
    /** Says why `work` was stopped, if it was. The time is the real clock's. */
    callLimited(
      work: () => undefined,
      timeoutMs: number,
      stopsOnSigint: boolean,
    ): 'timeout' | 'interrupted' | undefined;
  };
}

interface Bindings {
  contexts: {
    /** A new global object. Names that it lacks are read from `fallback`. */
    create(
      fallback?: object,
      onUnhandledRejection?: (promise: Promise<unknown>, reason: unknown) => void,
    ): any;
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

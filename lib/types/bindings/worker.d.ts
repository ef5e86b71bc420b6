interface Bindings {
  worker: {
    /** With no `environment`, it shares this thread's. `problem` is empty unless its runtime failed.
     * A string that is returned says what is wrong with its options. */
    start(
      owner: object,
      control: Box,
      environment: string[] | undefined,
      onExit: (status: number, problem: string, hasReachedHeapLimit: boolean) => void,
      settings: {
        execArgv?: string[];
        /** The environment to read options from. With none, it has this thread's options. */
        optionVariables?: string[];
        keepsDescriptors: boolean;
        /** For tools. */
        file?: string;
        /** No tool sees it, and it does not keep the loop alive. */
        isHidden?: boolean;
        heapLimitMb: number;
        stackSizeKb: number;
      },
    ): Box | Status | string;
    closeAtEnd(fd: number): void;
    stop(box: Box): void;
    /** For a parent that blocks: if the thread is ending, waits for that and calls `onExit` now. */
    reportIfStopped(box: Box): boolean;
    /** In a worker, once. */
    openControl(): Endpoint;
    /** Lets this thread, if it is a worker, be stopped inside WebAssembly. */
    expectWasm(): void;
    nextThreadId(): number;
  };
}

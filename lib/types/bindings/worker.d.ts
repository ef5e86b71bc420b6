interface Bindings {
  worker: {
    /** With no `environment`, it shares this thread's. `problem` is empty unless its runtime failed. */
    start(
      owner: object,
      control: Box,
      environment: string[] | undefined,
      onExit: (status: number, problem: string, hasReachedHeapLimit: boolean) => void,
      heapLimitMb: number,
    ): Box | Status;
    stop(box: Box): void;
    /** In a worker, once. */
    openControl(): Endpoint;
    nextThreadId(): number;
  };
}

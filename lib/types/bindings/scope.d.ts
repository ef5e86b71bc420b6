interface Bindings {
  scope: {
    setHook(hook: number, callback: AnyFunction): void;
    UNCAUGHT: number;
    BEFORE_EXIT: number;
    EXIT: number;
    RUN_TICKS: number;
    REPORT_REJECTIONS: number;
    RUN_TASKS: number;
    RUN_PAGE_TASK: number;
    BEGIN_CAUSE: number;
    END_CAUSE: number;
    ENTER_CAUSE: number;
    LEAVE_CAUSE: number;
    /** Three 32-bit numbers: ticks are queued; rejections wait to be reported; what is running. */
    flags: ArrayBuffer;
    /** Hears of each rejection that is still unhandled when the microtasks run out. */
    listenForRejections(listener: (promise: Promise<unknown>, reason: unknown) => void): void;
    /** Only for the outermost function of a callback that stands for several. */
    drain(): void;
    /** See runtime_expect_chore. */
    expectChore(isExpected: boolean): void;
    setExitStatus(status: number): void;
    exit(status: number): never;
  };
}

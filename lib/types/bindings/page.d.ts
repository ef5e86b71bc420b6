interface Bindings {
  /** Each function that makes a task returns its id. Times are in milliseconds. */
  page: {
    /** `kind` is its name in a trace. For `priority`, see src/runtime/browser/page_task.h. */
    post(kind: string, priority: number, delay: number): number;
    /** A task from outside, whose time a schedule may change. `name` says what it is for. */
    expect(kind: 'click' | 'fetch', name: string, usualDelay: number): number;
    startTimer(delay: number, repeats: boolean): number;
    requestFrame(): number;
    /** A timeout of 0 is none. */
    requestIdle(timeout: number): number;
    setPriority(id: number, priority: number): void;
    cancel(id: number): void;
  };
}

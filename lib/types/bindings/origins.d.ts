/** The fields of a `call_frame`, in src/record/call_stack.h. */
interface FramePlace {
  file: string;
  script: string;
  line: number;
  column: number;
  text?: string;
  functionEnd?: number;
  loopEnd?: number;
}

interface Bindings {
  /** An origin is the number of a stack, or 0 for none. */
  origins: {
    serveStacks(
      backtrace: (limit: number) => string,
      locate: (engineName: string, line: number, column: number) => FramePlace | undefined,
    ): void;
    currentOrigin(): number;
    setTickOrigin(origin: number): void;
  };
}

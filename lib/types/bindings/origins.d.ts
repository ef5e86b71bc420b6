/** The fields of a `call_frame`, in src/record/call_stack.h. */
interface FramePlace {
  file: string;
  script: string;
  line: number;
  column: number;
  text?: string;
  functionEnd?: number;
  loopEnd?: number;
  called?: string;
  isPastCode?: boolean;
  method?: string;
  quoted?: string;
}

interface Bindings {
  origins: {
    serveStacks(
      locate: (engineName: string, line: number, column: number) => FramePlace | undefined,
    ): void;
    /** A `shared_lineages`, in src/record/watch.h. */
    lineages: ArrayBuffer;
    findLineage(): void;
    /** Each tells the tools who has been resumed. False if that is no line of the user's. */
    reportAwait(since: number): boolean;
    reportThen(since: number): boolean;
    numberTest(name: string): number;
    /** Whether a tool watches that does not go along into children and workers. */
    watchesOneThread(): boolean;
  };
}

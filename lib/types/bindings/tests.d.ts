interface Bindings {
  tests: {
    /** The fields of a `test_event`, in src/record/test_event.h. */
    report(moment: number, file: string, name: string, outcome: number, message: string): void;
    /** Whether `--test` has started this process to run one file. */
    isFileProcess(): boolean;
  };
}

interface Bindings {
  fs: {
    /** Ids by name. The tables in src/bindings/fs/ give each one's arguments. */
    operations: Record<string, number>;
    /** The result, or a negative errno, goes to the callback; with none, it is returned. */
    run(id: number, callback: ((result: any) => void) | undefined, ...args: unknown[]): any;
    /** The system call behind the negative errno that has just been delivered. */
    failedSyscall(): string;
    /** How many bytes of its path that call was given: a recursive mkdir may fail at a parent. */
    failedPathSize(): number;
    /** The C library's words for a positive errno. */
    errorText(errno: number): string;
    /** Where stat and statfs leave their results: 18 doubles, then the same as 64-bit integers. */
    statFields(): ArrayBuffer;
    /** Fills and returns the view, when readFile has just given a size in place of the bytes. */
    takeContents<View extends Uint8Array>(view: View): View;
  };
  fs_constants: Record<string, number>;
}

/** A checked path. */
type FsPath = string | Uint8Array;

/** Which of an operation's three forms was called. */
type FsForm = 'sync' | 'callback' | 'promise';

/** Yields plans or promises, and is resumed with the result of each. */
type FsSteps<Result = any> = Generator<any, Result, any>;

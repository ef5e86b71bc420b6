interface Bindings {
  process: {
    pid: number;
    arch: string;
    nodeVersion: string;
    rondoVersion: string;
    cwd(): string | Status;
    chdir(directory: string): Status;
    execPath(): string;
    /** Undefined on another C library. */
    glibcVersion(): string | undefined;
    parentPid(): number;
    /** The name that `ps` and `top` show. */
    setName(name: string): Status;
    /** Returns the previous mask, and keeps it if none is given. */
    umask(mask?: number): number;
    abort(): never;
    /** Returns only if it fails, and undefined if a tool follows the run. */
    replace(file: string, argumentCount: number, ...words: string[]): Status | undefined;
    /** The names of the requests, then the handles, that keep the loop alive. */
    activeSources(): string[];
  };
}

interface Command {
  file: string;
  args: string[];
  /** Each is NAME=VALUE. */
  env?: string[];
  cwd?: string;
  /** For each of the child's descriptors: one of ours, NO_FD or PIPE. */
  fds: number[];
  detached: boolean;
  uid?: number;
  gid?: number;
}

interface ChildOwner {
  box: Box;
  /** Our end of each PIPE in the command, and -1 for the rest. It is set after a failure too. */
  pipes: number[];
  onExit(status: Status, signal: number): void;
}

interface Bindings {
  child: {
    NO_FD: number;
    PIPE: number;
    /** Returns the process id or a negative errno. */
    spawn(owner: ChildOwner, command: Command): Status;
    kill(box: Box, signal: number): Status;
    spawnSync(
      command: Command,
      input: ArrayBufferView | undefined,
      timeoutMs: number,
      maxBuffer: number,
      killSignal: number,
    ): {
      error: Status;
      /** 0 if it did not start. */
      pid: number;
      status: number;
      signal: number;
      output: (ArrayBuffer | null)[];
    };
  };
}

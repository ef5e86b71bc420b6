interface Bindings {
  startup: {
    isWorker: boolean;
    /** It was started by the name `node`, as in the tree of a command. */
    isNode: boolean;
    /** It is traced, examined or steered, none of which reaches into a child process. */
    isWatched: boolean;
    /** The engine's Promise.prototype.finally may take too few microtasks. */
    hurriesFinally: boolean;
    /** Whether the engine can give up on a long match unseen. */
    guardsRegExps: boolean;
    limitsHeap: boolean;
    argv0: string;
    execArgv: string[];
    /** A parent has left a message channel open. */
    isForked: boolean;
    /** The program's file, if it has one, and its arguments. */
    args: string[];
    /** See src/runtime/ordering.h. */
    ordering: {
      unhandledRejections: string;
      intervalSurvivesThrow: boolean;
      snapshotsRejections: boolean;
      wholeFileIsOneRequest: boolean;
    };
    /** By long name: true for a switch, a list for an option that repeats, or else a string. */
    flags: Record<string, any>;
    /** The options that NODE_OPTIONS may hold, with their dashes. */
    environmentOptions(): string[];
  };
}

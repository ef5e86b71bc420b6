interface Bindings {
  startup: {
    argv0: string;
    execArgv: string[];
    /** The program's file, if it has one, and its arguments. */
    args: string[];
  };
}

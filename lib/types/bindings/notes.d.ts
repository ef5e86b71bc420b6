interface Bindings {
  /** For the verdict of `rondo explore`. In any other run these do nothing. */
  notes: {
    noteChild(command: string, pid: number): void;
    noteMissingApi(api: string): void;
    /** `api` ends with the name of the function that the program is calling. */
    noteCollector(api: string): void;
    noteRandom(): void;
  };
}

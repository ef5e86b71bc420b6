interface Bindings {
  /** For the verdict of `rondo explore`. In any other run these do nothing. */
  notes: {
    noteChild(command: string, pid: number): void;
    noteMissingApi(api: string): void;
    /** `api` ends with the name of the function that the program is calling. */
    noteCollector(api: string): void;
    noteRandom(): void;
    /** Whether this is a run of explore's, or the replay of one. */
    isExplored(): boolean;
    /** Whether it follows a schedule that differs from the usual order. */
    hasDepartures(): boolean;
  };
}

interface Bindings {
  collections: {
    /** Starts or stops keeping them. False if the engine cannot tell of them. */
    watch(isOn: boolean): boolean;
    /** Those kept since the last call. */
    take(): [isFull: boolean, durationMs: number, endedMsAgo: number][];
  };
}

interface Bindings {
  /** Unless one returns a failure, its callback follows with the answer or a failure. */
  lookup: {
    /** `family` is 4, 6 or 0 for both. */
    addresses(
      host: string,
      family: number,
      flags: number,
      done: (answer: AddressInfo[] | Status) => void,
    ): Status;
    name(
      address: string,
      port: number,
      done: (answer: [host: string, service: string] | Status) => void,
    ): Status;
  };
}

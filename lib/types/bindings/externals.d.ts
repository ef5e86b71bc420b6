interface Bindings {
  externals: {
    /** The pointer that an addon's external stands for; undefined for any other value. */
    addressOf(value: unknown): bigint | undefined;
  };
}

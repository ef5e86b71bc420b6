interface Bindings {
  addons: {
    setUp(helpers: object): void;
    /** Gives what the addon exports. */
    load(path: string, mode: number, url: string, exports: object): unknown;
  };
}

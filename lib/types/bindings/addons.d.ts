interface Bindings {
  addons: {
    /** The numbers are those of the Node that rondo matches. */
    setUp(helpers: object, major: number, minor: number, patch: number): void;
    /** Gives what the addon exports. */
    load(path: string, mode: number, url: string, exports: object): unknown;
  };
}

interface Bindings {
  preview: {
    proxyHandler(proxy: object): object | undefined;
    /** Moves a new Map or Set iterator to where the other is. 0 keys, 1 values, 2 entries, -1 unknown. */
    copyIterator(iterator: unknown, twin: object): number;
  };
}

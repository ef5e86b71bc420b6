interface Bindings {
  introspect: {
    /** 0 pending, 1 fulfilled, 2 rejected, -1 not a promise. */
    promiseState(value: unknown): number;
    promiseResult(promise: unknown): unknown;
    promiseIsHandled(promise: unknown): boolean;
    proxyTarget(value: unknown): object | undefined;
    /** Shared by objects of one built-in kind. The numbers differ between engine versions. */
    cellType(value: unknown): number;
    /** Whether the view's length follows that of its buffer. */
    tracksLength(view: ArrayBufferView): boolean;
    /** Own enumerable string keys but for indices, at no cost for each element. Not for proxies. */
    namedKeys(list: object): string[] | undefined;
  };
}

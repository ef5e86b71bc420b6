interface Bindings {
  usage: {
    /** The fields of `struct rusage` in their order, with times in microseconds. */
    resources(ofThread: boolean): number[] | Status;
    /** In bytes. */
    residentSize(): Status;
    /** In bytes. `external` is all ArrayBuffers, which are no part of the heap. No `limit` is 0. */
    heap(): { used: number; capacity: number; external: number; limit: number };
    /** `contexts` is a count, and the rest are bytes. */
    heapDetails(): { code: number; holds: number; contexts: number; malloced: number };
  };
}

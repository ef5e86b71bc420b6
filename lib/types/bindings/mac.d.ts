interface Bindings {
  mac: {
    names(): string[];
    /** `settings` are OpenSSL's names for those that `start` takes. */
    create(name: string): { box: Box; name: string; settings: string[] } | undefined;
    start(state: Box, key: Uint8Array, settings: [string, string | number | Uint8Array][]): void;
    update(state: Box, data: Uint8Array): void;
    finish(state: Box): ArrayBuffer;
  };
}

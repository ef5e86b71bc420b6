interface Bindings {
  /** Each gives null for an invalid name. */
  idna: {
    toASCII(domain: string): string | null;
    toUnicode(domain: string): string | null;
  };
}

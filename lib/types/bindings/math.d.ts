interface Bindings {
  math: {
    /** The C library's, which Node uses too. */
    pow(base: number, exponent: number): number;
  };
}

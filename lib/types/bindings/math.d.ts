interface Bindings {
  math: {
    /** The C library's, which Node uses too. */
    pow(base: number, exponent: number): number;
    /** With the digits that Node gives. The value is finite. */
    toRadix(value: number, radix: number): string;
  };
}

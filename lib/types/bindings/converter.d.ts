interface Bindings {
  converter: {
    /** Undefined if ICU lacks the encoding. */
    open(icuName: string, fatal: boolean): object | undefined;
    /** Undefined if the converter is fatal and the bytes are malformed. */
    decode(converter: object, bytes: ArrayBufferView, flush: boolean): string | undefined;
  };
}

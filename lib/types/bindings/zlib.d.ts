/** The room and the input that a pass left, and then its failure if it had one. */
type CodecPass = [outLeft: number, inLeft: number, message?: string, errno?: number, code?: string];

interface Bindings {
  zlib: {
    /** Undefined if the settings, which src/bindings/zlib/codec.h lists, are refused. */
    open(mode: number, settings: number[], dictionary?: ArrayBufferView): object | undefined;
    process(
      codec: object,
      flush: number,
      input: Uint8Array,
      output: Uint8Array,
      callback?: (pass: CodecPass) => void,
    ): CodecPass;
    /** Throws if the system's Brotli is older than 1.1. */
    loadBrotliDictionaries(): void;
    setLevel(codec: object, level: number, strategy: number): void;
    /** A pass that is under way still calls back. */
    close(codec: object): void;
    crc32(bytes: ArrayBufferView, soFar: number): number;
  };
}

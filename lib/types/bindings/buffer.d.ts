/** A view, a start and an end, in bytes. What lies outside the view is left out. */
type ByteRange = [view: ArrayBufferView, start: number, end: number];

interface Bindings {
  /** An `encoding` is a number from encodingId. */
  buffer: {
    byteLength(text: string, encoding: number): number;
    writeString(...args: [...ByteRange, text: string, encoding: number]): number;
    encodeInto(text: string, target: Uint8Array): { read: number; written: number };
    readString(...args: [...ByteRange, encoding: number]): string;
    copy(...args: [...ByteRange, target: ArrayBufferView, targetStart: number]): number;
    compare(...args: [...ByteRange, ...ByteRange]): number;
    fill(...args: [...ByteRange, pattern: ArrayBufferView]): void;
    indexOf(
      haystack: ArrayBufferView,
      needle: number | string | Uint8Array,
      from: number,
      end: number,
      encoding: number,
      forward: boolean,
    ): number;
    swap(view: ArrayBufferView, bits: number): void;
    isUtf8(bytes: ArrayBufferView | ArrayBufferLike): boolean;
    isAscii(bytes: ArrayBufferView | ArrayBufferLike): boolean;
    /** From now on the buffer cannot be detached. */
    pin(buffer: ArrayBuffer): void;
    /** Lets `subview` serve the instances of a class. */
    startSubviews(subclass: new () => Uint8Array): void;
    /** It may always decline, and the constructor must then be called. */
    subview<View extends Uint8Array>(whole: View, start: number, length: number): View | undefined;
  };
}

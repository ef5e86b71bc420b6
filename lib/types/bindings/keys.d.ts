type AsymmetricKeyType = 'public' | 'private';
/** OpenSSL's parameters. A Box is a digest; bytes in an array are a big-endian integer. */
type KeySettings = [string, string | number | Uint8Array | [Uint8Array] | Box][];
type Curve = { id: number; name: string };

/** With `done` it runs on the pool; without, it returns the result or throws. */
type KeyWork<Result> = (
  done: ((result: Result | Error) => void) | undefined,
  key: Box | undefined,
  settings: KeySettings,
  data?: ArrayBufferView | string,
  signatureOrPeerOrDomain?: ArrayBufferView | Box | KeySettings,
  digest?: Box,
) => Result;

interface Bindings {
  keys: {
    /** OpenSSL's, as 0xMNN00PP0. */
    version: number;
    /** Undefined if the parts make no key. */
    build(type: string, parts: KeySettings): Box | undefined;
    isSoundPair(key: Box): boolean;
    equal(left: Box, right: Box): boolean;
    typeOf(key: Box): string;
    bitsOf(key: Box): number;
    integerOf(key: Box, name: string): ArrayBuffer | undefined;
    textOf(key: Box, name: string): string | undefined;
    bytesOf(key: Box, name: string): ArrayBuffer | undefined;
    curves(): string[];
    findCurve(name: string): Curve | undefined;
    publicPoint(curve: number, scalar: Uint8Array): ArrayBuffer | undefined;
    convertPoint(curve: number, point: Uint8Array, compresses: boolean): ArrayBuffer | undefined;
  };
  key_encoding: {
    readPublicDer(der: Uint8Array, structure: number): Box;
    /** Undefined if the text has no public key or certificate. */
    readPublicPem(pem: Uint8Array): Box | undefined;
    /** Undefined for want of a passphrase. */
    readPrivateDer(der: Uint8Array, structure: number, passphrase?: Uint8Array): Box | undefined;
    readPrivatePem(pem: Uint8Array, passphrase?: Uint8Array): Box;
    writePublic(key: Box, structure: number, isPem: boolean): ArrayBuffer;
    writePrivate(
      key: Box,
      structure: number,
      isPem: boolean,
      cipher?: string,
      passphrase?: Uint8Array,
    ): ArrayBuffer;
    /** A pair is r and s side by side, each in half of the bytes. */
    signatureToPair(der: ArrayBuffer, out: Uint8Array): void;
    signatureFromPair(pair: ArrayBufferView): ArrayBuffer;
  };
  key_work: Record<
    'sign' | 'signDigest' | 'encrypt' | 'decrypt' | 'recover' | 'agree',
    KeyWork<ArrayBuffer>
  > &
    Record<'verify' | 'verifyDigest', KeyWork<boolean>> & { generate: KeyWork<Box> };
}

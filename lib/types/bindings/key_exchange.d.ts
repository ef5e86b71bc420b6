/** With `done` it runs on the pool; without, it returns what `done` would get. */
type PrimeCall<Args extends unknown[], Result> = (
  done: ((result: Result | Error) => void) | undefined,
  ...args: Args
) => Result | Error;

/** Integers are big-endian bytes. */
interface Bindings {
  primes: {
    generate: PrimeCall<
      [bits: number, isSafe: boolean, add?: Uint8Array, rem?: Uint8Array],
      ArrayBuffer
    >;
    check: PrimeCall<[candidate: Uint8Array], boolean>;
  };
  dh: {
    /** Of the MODP group with this number. */
    knownPrime(id: number): ArrayBuffer | undefined;
    generatePrime(bits: number, generator: number): ArrayBuffer;
    /** OpenSSL's DH_CHECK flags. */
    checkGroup(prime: Uint8Array, generator: Uint8Array): number;
    generateKeys(
      prime: Uint8Array,
      generator: Uint8Array,
      privateKey?: Uint8Array,
    ): Record<'privateKey' | 'publicKey', ArrayBuffer> | undefined;
    /** If it fails, OpenSSL's flags for what is wrong with the peer's key. */
    computeSecret(
      prime: Uint8Array,
      generator: Uint8Array,
      privateKey: Uint8Array | undefined,
      peer: Uint8Array,
    ): ArrayBuffer | number;
  };
  /** Undefined is for a key that does not fit the curve. */
  ecdh: {
    findCurve(name: string): number | undefined;
    generatePrivate(curve: number): ArrayBuffer;
    publicOf(curve: number, privateKey: Uint8Array): ArrayBuffer | undefined;
    convert(curve: number, point: Uint8Array, form: number): ArrayBuffer | undefined;
    computeSecret(curve: number, privateKey: Uint8Array, peer: Uint8Array): ArrayBuffer | undefined;
  };
}

type DigestAlgorithm = { box: Box; size: number; isExtendable: boolean };

type CipherAlgorithm = Record<'nid' | 'mode' | 'keyLength' | 'ivLength' | 'blockSize', number> & {
  box: Box;
  name: string;
  hasTag: boolean;
};

/** With `done` it runs on the pool; without, it returns what `done` would get. */
type Derivation = (
  done: ((result: ArrayBuffer | Error) => void) | undefined,
  size: number,
  digest: Box | undefined,
  secret: Uint8Array,
  salt: Uint8Array,
  info: Uint8Array,
  ...costs: number[]
) => ArrayBuffer | Error;

interface Bindings {
  random: {
    fill(target: ArrayBufferView, done?: (status: Status) => void): Status;
  };
  digest: {
    find(name: string): DigestAlgorithm | undefined;
    startHash(digest: Box, original?: Box): Box;
    /** Makes a finished hash as good as new. */
    restartHash(hash: Box): void;
    startHmac(digest: Box, key: Uint8Array): Box;
    update(state: Box, data: string | ArrayBufferView, encodingId: number): void;
    /** Bytes for a negative encodingId. The state is then spent. */
    finish(state: Box, encodingId: number): any;
    /** Finishes an extendable hash. */
    squeeze(state: Box, out: Uint8Array): void;
    /** In constant time. */
    equal(left: ArrayBufferView | ArrayBuffer, right: ArrayBufferView | ArrayBuffer): boolean;
    names(ofCiphers: boolean): string[];
  };
  derive: Record<'pbkdf2' | 'scrypt' | 'hkdf' | 'hash', Derivation> & {
    checkScrypt(...costs: number[]): void;
  };
  cipher: {
    find(name: string): CipherAlgorithm | undefined;
    /** `tagSize` is for CCM and OCB, which must know it first. */
    start(
      algorithm: Box,
      encrypts: boolean,
      key: Uint8Array,
      iv: Uint8Array,
      tagSize?: number,
    ): Box;
    /** Tells CCM the size of the message, before `authenticate`. */
    announceSize(state: Box, size: number): boolean;
    /** Chooses the variant of ciphertext stealing, by name. */
    setStealing(state: Box, variant: Uint8Array): void;
    update(state: Box, data: Uint8Array): ArrayBuffer;
    authenticate(state: Box, data: Uint8Array): boolean;
    finish(state: Box): ArrayBuffer;
    setPadding(state: Box, pads: boolean): void;
    readTag(state: Box, out: Uint8Array): void;
    expectTag(state: Box, tag: Uint8Array): void;
  };
}

/** The types of lib/internal/crypto/subtle/. */
declare namespace Subtle {
  type Outcome<T> = T | Promise<T>;
  type Hash = { name: string };
  type Jwk = Record<string, any>;

  /** An algorithm as a call gave it, converted. Which members it has depends on the operation. */
  interface Params {
    name: string;
    hash: Hash;
    length: number;
    iv: Uint8Array;
    counter: Uint8Array;
    additionalData?: Uint8Array;
    tagLength?: number;
    salt: Uint8Array;
    info: Uint8Array;
    iterations: number;
    modulusLength: number;
    publicExponent: Uint8Array;
    saltLength: number;
    label?: Uint8Array;
    namedCurve: string;
    public: Key;
    context?: Uint8Array;
    outputLength: number;
    functionName?: Uint8Array;
    customization?: Uint8Array;
  }

  type KeyAlgorithm = { name: string } & Partial<Params>;

  /** What a CryptoKey hides. `material` is a KeyObject. */
  interface Key {
    type: 'secret' | 'public' | 'private';
    extractable: boolean;
    algorithm: KeyAlgorithm;
    usages: string[];
    material: any;
  }

  /** The usages that each key of a pair may have, and its `use` in a JWK. */
  type Purpose = Record<'public' | 'private', string[]> & { use: string };

  /** What the caller asks of a new key. */
  type Wish = Pick<Key, 'extractable' | 'usages'>;

  /** `subject` says which value it is, for messages. */
  type Converter<T = unknown> = (value: any, subject: Subject) => T;
  type Subject = { prefix: string; name: string };

  /** The members that an algorithm takes in one operation, and what else must hold of them. */
  interface Dictionary {
    name: string;
    required?: Record<string, Converter>;
    optional?: Record<string, Converter>;
    check?(params: Params): void;
  }

  interface Operations {
    digest(params: Params, data: Uint8Array): Outcome<ArrayBuffer>;
    generateKey(params: Params, wish: Wish): Promise<Key | Record<'publicKey' | 'privateKey', Key>>;
    /** Both give undefined for a format that the algorithm lacks. The format `object` is a KeyObject. */
    importKey(params: Params, format: string, data: any, wish: Wish): Key | undefined;
    exportKey(key: Key, format: string): ArrayBuffer | Jwk | undefined;
    getPublicKey(key: Key, usages: string[]): Key;
    getKeyLength(params: Params): number | null;
    sign(params: Params, key: Key, data: Uint8Array): Promise<ArrayBuffer>;
    verify(params: Params, key: Key, signature: Uint8Array, data: Uint8Array): Promise<boolean>;
    encrypt(params: Params, key: Key, data: Uint8Array): Promise<ArrayBuffer>;
    decrypt: Operations['encrypt'];
    wrapKey: Operations['encrypt'];
    unwrapKey: Operations['encrypt'];
    deriveBits(params: Params, key: Key, length: number | null): Outcome<ArrayBuffer>;
  }

  /** A row of the table. It supports the operations that it has. */
  interface Algorithm extends Partial<Operations> {
    params?: Partial<Record<keyof Operations, Dictionary>>;
    /** For `supports`: throws if deriveBits cannot give that many bits. */
    checkLength?(params: Params, length: number | null): void;
    isExperimental?: boolean;
  }
}

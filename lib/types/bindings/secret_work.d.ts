/** From byte `restartAt` on, a counter mode goes on from `restartIv`, unless that is empty. */
type WholeCipher = (
  done: (result: ArrayBuffer | Error) => void,
  cipher: string,
  key: Uint8Array,
  data: Uint8Array,
  iv: Uint8Array,
  associated: Uint8Array,
  restartIv: Uint8Array,
  tagSize: number,
  restartAt: number,
) => void;

interface Bindings {
  secret_work: Record<'encrypt' | 'decrypt', WholeCipher> & {
    hmac(
      done: (result: ArrayBuffer | Error) => void,
      digest: string,
      key: Uint8Array,
      data: Uint8Array,
    ): void;
  };
}

type AddressInfo = { address: string; family: string; port: number };

/** Called later with 0 or a negative errno, as a method of the handle's owner. */
type StreamCallback = (this: any, status: Status) => void;

interface Bindings {
  stream: {
    /** Holds what was read, during `onRead` only. */
    readBuffer: ArrayBuffer;
    setCallbacks(
      onRead: (owner: any, size: Status) => void,
      onAccept: (owner: any, fd: Status) => void,
    ): void;
    create(owner: object, kind: number): Box;
    open(box: Box, fd: number): Status;
    fd(box: Box): number;
    /** With no port, `host` is a Unix socket's path. */
    bind(box: Box, host: string, port: number | undefined, flags: number): Status;
    listen(box: Box, backlog: number): Status;
    connect(box: Box, host: string, port: number | undefined, done: StreamCallback): Status;
    address(box: Box, peer: boolean): AddressInfo | Status;
    /** No read takes more than `limit` bytes. */
    readStart(box: Box, limit?: number): Status;
    readStop(box: Box): Status;
    receiveFds(box: Box): void;
    /** During `onRead`: the descriptor that came with the bytes, or -1. */
    takeFd(box: Box): number;
    /**
     * Sends all the pieces in one call. They come in pairs: a string and its encodingId, or bytes
     * and anything. Returns 0 if all was written, and 1 if `done` will tell.
     */
    write(box: Box, done: StreamCallback, ...pieces: unknown[]): Status;
    writeWithFd(box: Box, done: StreamCallback, fd: number, ...pieces: unknown[]): Status;
    /** All that was given to `write`, of which `queuedSize` has not reached the kernel. */
    bytesWritten(box: Box): number;
    queuedSize(box: Box): number;
    shutdown(box: Box, done: StreamCallback): Status;
  };
}

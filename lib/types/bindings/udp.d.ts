interface Bindings {
  udp: {
    /** Holds a datagram, during the owner's `onReceive(size, sender)` only. */
    receiveBuffer: ArrayBuffer;
    create(owner: object): Box;
    fd(box: Box): number;
    address(box: Box, peer: boolean): AddressInfo | Status;
    open(box: Box, fd: number): Status;
    bind(box: Box, host: string, port: number, flags: number): Status;
    /** With no host it disconnects. */
    connect(box: Box, host?: string, port?: number): Status;
    receiveStart(box: Box): Status;
    /** Returns 0 if it was sent, and 1 if `done` will tell. */
    send(
      box: Box,
      data: Uint8Array,
      host: string | undefined,
      port: number | undefined,
      done: (status: Status) => void,
    ): Status;
  };
}

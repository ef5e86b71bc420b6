/** One end of a channel, on this thread's loop. C makes it, and its user adds the rest. */
interface Endpoint {
  box: Box;
  isClosed?: boolean;
  hasListeners?: boolean;
  onPacket: (packet: Packet) => void;
}

/**
 * A message's bytes, alone or followed by the buffers and endpoints that came with it. `true` stands
 * for the inbox, which holds them until the next packet is received.
 */
type Packet = true | ArrayBuffer | [ArrayBuffer, ...object[]];

interface Bindings {
  /** `attached` holds buffers, descriptors and the boxes of endpoints. All but shared buffers are given up. */
  port: {
    setListeners(
      onMessage: (to: Endpoint, packet: Packet) => void,
      onPeerClosed: (to: Endpoint) => void,
    ): void;
    inbox: ArrayBuffer;
    /** No tool sees a hidden pair. */
    openPair(isHidden?: boolean): [Endpoint, Endpoint];
    openNamed(name: string): Endpoint;
    /** Returns how many messages now wait at the other end. */
    post(box: Box, bytes: Uint8Array, attached: object[]): number;
    /** Lets any thread post to the endpoint, wherever it is sent, until it closes. */
    setAddress(box: Box, address: number): void;
    /** If no endpoint has the address, the message is dropped, and the endpoints in it close. */
    postTo(address: number, bytes: Uint8Array, attached: object[]): void;
    /** What posting and receiving would give. */
    repack(bytes: Uint8Array, attached: object[]): Packet;
    receive(box: Box): Packet | undefined;
    setStarted(box: Box, started: boolean): void;
  };
}

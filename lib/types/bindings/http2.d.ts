/** For each header: its name, its value, and whether it must never be indexed. */
type Http2Fields = (string | boolean)[];
/** lib/internal/http2/transport.js lists what follows each kind. */
type Http2Event = [kind: number, ...details: any[]];

interface Bindings {
  /** A number is nghttp2's status, unless more is said. Nothing is done with a destroyed session. */
  http2: {
    create(isServer: boolean, limits: Float64Array): Box;
    destroy(session: Box): void;
    /** Reads up to the end of a frame that adds events, and gives the offset after it. */
    receive(
      session: Box,
      events: Http2Event[],
      input: Uint8Array,
      offset: number,
      backlog: number,
    ): number;
    /** Gives bytes for the peer. */
    send(session: Box, events: Http2Event[]): ArrayBuffer | undefined;
    /** Lets the peer send that much more. */
    consume(session: Box, id: number, size: number): number;
    /** One at a time: an event says when all of it has been taken. */
    write(session: Box, id: number, bytes: Uint8Array): number;
    end(session: Box, id: number): number;
    /** Gives the new stream's id, as does `promise`. */
    request(session: Box, fields: Http2Fields, hasBody: boolean, hasTrailers: boolean): number;
    promise(session: Box, id: number, fields: Http2Fields): number;
    respond(
      session: Box,
      id: number,
      fields: Http2Fields,
      hasBody: boolean,
      hasTrailers: boolean,
    ): number;
    inform(session: Box, id: number, fields: Http2Fields): number;
    trail(session: Box, id: number, fields: Http2Fields): number;
    reset(session: Box, id: number, code: number): number;
    settings(session: Box, packed: Uint8Array): number;
    ping(session: Box, payload: Uint8Array): number;
    goaway(session: Box, code: number, lastId: number, data: Uint8Array | undefined): number;
    terminate(session: Box, code: number): number;
    altsvc(session: Box, id: number, origin: string, value: string): number;
    origin(session: Box, origins: string[]): number;
    setNextStreamId(session: Box, id: number): number;
    setWindowSize(session: Box, size: number): number;
    /** Gives its value. */
    setting(session: Box, isLocal: boolean, id: number): number;
    state(session: Box): Record<string, number> & Record<'framesReceived' | 'framesSent', number>;
    streamState(session: Box, id: number): Record<string, number>;
    describeError(status: number): string;
  };
}

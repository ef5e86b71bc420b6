import type { Bytes, Done, Failure, Options, ReadState, WriteState } from 'internal/stream/types';

export interface Emitter {
  on(name: string, listener: AnyFunction): this;
  once(name: string, listener: AnyFunction): this;
  off(name: string, listener: AnyFunction): this;
  removeListener(name: string, listener: AnyFunction): this;
  removeAllListeners(name: string): this;
  emit(name: string, ...args: unknown[]): boolean;
}

/** What HTTP/2 uses of a Duplex. */
export interface Duplex extends Emitter {
  _readableState: ReadState;
  _writableState: WriteState;
  destroyed: boolean;
  errored: Failure | null;
  readable: boolean;
  readableEnded: boolean;
  readableFlowing: boolean | null;
  writable: boolean;
  writableBuffer: unknown[];
  writableCorked: number;
  writableEnded: boolean;
  writableFinished: boolean;
  writableHighWaterMark: number;
  writableLength: number;
  writableNeedDrain: boolean;
  writableObjectMode: boolean;
  read(size?: number): unknown;
  push(chunk: Bytes | null): boolean;
  pause(): this;
  resume(): this;
  write(chunk: unknown, encoding?: string | Done, done?: Done): boolean;
  cork(): void;
  uncork(): void;
  end(chunkOrDone?: string | (() => void)): this;
  destroy(error?: unknown): this;
}

export type DuplexClass = new (options: Options) => Duplex;

/** Any Duplex can carry a session. These are what a socket has beside. */
export interface Socket extends Duplex {
  _handle?: { writeQueueSize?: number };
  connecting?: boolean;
  secureConnecting?: boolean;
  encrypted?: boolean;
  alpnProtocol?: string | false | null;
  servername?: string | false | null;
  remoteAddress?: string;
  remoteFamily?: string;
  remotePort?: number;
  setNoDelay?(): void;
  disableRenegotiation?(): void;
  ref?(): void;
  unref?(): void;
}

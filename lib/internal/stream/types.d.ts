export type Done = (error?: Failure | null) => void;
export type Failure = Error & { code?: string; errors?: unknown[] };
export type Listener = (...args: never[]) => unknown;
export type Bytes = Uint8Array & { toString(encoding?: string): string };
type Flags<Names> = Record<keyof Names | keyof typeof import('./flags').SHARED_NAMES, boolean>;
export type ReadState = InstanceType<typeof import('./readable_state').ReadableState> &
  Flags<typeof import('./readable_state').READ_NAMES>;
export type WriteState = InstanceType<typeof import('./writable_state').WritableState> &
  Flags<typeof import('./writable_state').WRITE_NAMES>;
export type Transformed = (error?: Failure | null, output?: unknown) => void;

export type Signal = InstanceType<typeof import('internal/web/abort').AbortSignal>;

/**
 * What may be found on a stream: one of ours, a package's, an HTTP message, or an emitter in the
 * style of Node 0.8. kinds.js tells which parts a stream from outside has.
 */
export interface Stream {
  [Symbol.asyncIterator](): AsyncIterableIterator<unknown>;
  [key: symbol]: unknown;
  _events: Record<string, unknown>;
  on(name: string, listener: Listener): this;
  once(name: string, listener: Listener): this;
  prependListener?(name: string, listener: Listener): this;
  removeListener(name: string, listener: Listener): this;
  off(name: string, listener: Listener): this;
  listenerCount(name: string): number;
  emit(name: string, ...args: unknown[]): boolean;

  _readableState: ReadState;
  readable?: boolean;
  readableAborted?: boolean;
  readableDidRead?: boolean;
  readableEnded?: boolean;
  readableFlowing?: boolean | null;
  readableErrored?: Failure | null;
  readableObjectMode?: boolean;
  read(size?: number): unknown;
  _read(size: number): void;
  push(chunk: unknown, encoding?: string): boolean;
  pause(): this;
  resume(): this;
  pipe(destination: Stream, options?: { end?: boolean }): Stream;
  unpipe(destination?: Stream): this;
  wrap(old: Stream): this;

  _writableState: WriteState;
  writable?: boolean;
  writableEnded?: boolean;
  writableErrored?: Failure | null;
  writableFinished?: boolean;
  writableNeedDrain?: boolean;
  writableObjectMode?: boolean;
  write(chunk: unknown, encoding?: string, done?: Done): boolean;
  _write(chunk: unknown, encoding: string, done: Done): void;
  _writev?: ((writes: { chunk: unknown; encoding: string }[], done: Done) => void) | null;
  cork(): void;
  uncork(): void;
  end(chunk?: unknown): unknown;
  _final(done: Done): void;

  allowHalfOpen?: boolean;
  _transform(chunk: unknown, encoding: string, done: Transformed): void;
  _flush?(done: Transformed): void;

  closed?: boolean;
  destroyed?: boolean;
  _construct?(done: Done): void;
  destroy(error?: unknown): unknown;
  _destroy(error: Failure | null, done: Done): void;
  close?(): void;
  _isStdio?: boolean;

  // HTTP messages.
  req?: Stream;
  socket?: unknown;
  aborted?: boolean;
  abort(): void;
  setHeader?: unknown;
  upgradeOrConnect?: boolean;
  _closed?: boolean;
  _consuming?: boolean;
  _dumped?: boolean;
  _sent100?: boolean;
}

export interface Options {
  objectMode?: boolean;
  readableObjectMode?: boolean;
  writableObjectMode?: boolean;
  highWaterMark?: number | null;
  readableHighWaterMark?: number;
  writableHighWaterMark?: number;
  encoding?: string | null;
  defaultEncoding?: string;
  decodeStrings?: boolean;
  emitClose?: boolean;
  autoDestroy?: boolean;
  allowHalfOpen?: boolean;
  readable?: boolean;
  writable?: boolean;
  signal?: Signal;
  construct?: Stream['_construct'];
  read?(this: Stream, size: number): void;
  write?: Stream['_write'];
  writev?: Stream['_writev'];
  final?: Stream['_final'];
  transform?: Stream['_transform'];
  flush?: Stream['_flush'];
  destroy?: Stream['_destroy'];
}

/** Programs call these with `new`, without it, and on an object of their own. */
export interface StreamClass {
  new (options?: Options): Stream;
  (this: unknown, options?: Options): Stream;
  prototype: Stream;
  from(source: unknown, options?: Options): Stream;
  fromWeb(source: unknown, options?: Options): Stream;
  wrap(old: Stream, options?: Options): Stream;
}

export interface WebWriter {
  ready: Promise<void>;
  write(chunk: unknown): Promise<void>;
  close(): Promise<void>;
  abort(reason: unknown): Promise<void>;
}

export interface WebReadable extends AsyncIterable<unknown> {
  getReader(): { read(): Promise<IteratorResult<unknown>> };
}

export interface WebWritable {
  getWriter(): WebWriter;
}

export interface WebPair {
  readable: WebReadable;
  writable: WebWritable;
}

// The lines of a trace (docs/trace-format.md), and the checks that one is well formed.

export const FORMAT_VERSION = 1;

export type Place = readonly [file: number, line: number, column: number];

export interface Header {
  loop: string;
  args: string[];
  /** Whether calls and lines were recorded. */
  calls: boolean;
}

export type TraceEvent = { t: number } & (
  | { e: 'file'; id: number; path: string; text?: string }
  | { e: 'turn'; n: number }
  | { e: 'phase'; name: string }
  | { e: 'sleep'; ms: number | null }
  | { e: 'wake'; events: number }
  | {
      e: 'make';
      id: number;
      kind: string;
      is: string;
      name?: string;
      detail?: string;
      at?: Place;
      ref?: boolean;
    }
  | { e: 'change'; id: number; ref?: boolean; active?: boolean; detail?: string }
  | { e: 'queue'; id: number; queue: string; late?: boolean }
  | { e: 'unqueue'; id: number }
  | { e: 'run'; id: number; step: number; queue: string }
  | { e: 'done'; us: number }
  | { e: 'end'; id: number }
  | { e: 'work'; id: number; thread: number; start: number; finish: number }
  | { e: 'call'; name: string; at: Place; resumed?: boolean }
  | { e: 'line'; at: Place }
  | { e: 'return'; paused?: string }
  | { e: 'skip' }
  | { e: 'output'; fd: number; text: string }
  | { e: 'error'; origin: string; message: string; handled: boolean; at?: Place }
  | { e: 'heap'; bytes: number }
  | { e: 'departure'; text: string }
  | { e: 'exit'; status: number; why: string }
  | { e: 'cut'; why: string; detail?: string }
);

export type EventOf<Kind extends TraceEvent['e']> = Extract<TraceEvent, { e: Kind }>;

/** Why a text cannot be played at all. */
export type Refusal = { why: 'empty' | 'foreign' } | { why: 'newer'; version: number };

type Fields = Record<string, unknown>;

const isNumber = (value: unknown): value is number => typeof value === 'number';
const isText = (value: unknown): value is string => typeof value === 'string';
const isPlace = (value: unknown) =>
  Array.isArray(value) && value.length === 3 && value.every(isNumber);
const isTextIfAny = (value: unknown) => value === undefined || isText(value);
const isPlaceIfAny = (value: unknown) => value === undefined || isPlace(value);

/** Ids need no check here, as the reader looks each one up. */
const SHAPES = new Map<unknown, (event: Fields) => boolean>(
  Object.entries({
    file: (event) => isNumber(event.id) && isText(event.path) && isTextIfAny(event.text),
    turn: (event) => isNumber(event.n),
    phase: (event) => isText(event.name),
    sleep: (event) => event.ms === null || isNumber(event.ms),
    wake: (event) => isNumber(event.events),
    make: (event) =>
      isText(event.kind) &&
      isText(event.is) &&
      isTextIfAny(event.name) &&
      isTextIfAny(event.detail) &&
      isPlaceIfAny(event.at),
    change: (event) => isTextIfAny(event.detail),
    queue: (event) => isText(event.queue),
    run: (event) => isNumber(event.step) && isText(event.queue),
    done: (event) => isNumber(event.us),
    work: (event) => isNumber(event.thread) && isNumber(event.start) && isNumber(event.finish),
    call: (event) => isText(event.name) && isPlace(event.at),
    line: (event) => isPlace(event.at),
    return: (event) => isTextIfAny(event.paused),
    output: (event) => isNumber(event.fd) && isText(event.text),
    error: (event) => isText(event.origin) && isText(event.message) && isPlaceIfAny(event.at),
    heap: (event) => isNumber(event.bytes),
    departure: (event) => isText(event.text),
    exit: (event) => isNumber(event.status) && isText(event.why),
    cut: (event) => isText(event.why) && isTextIfAny(event.detail),
  } satisfies Record<string, (event: Fields) => boolean>),
);

function parseObject(line: string): Fields | undefined {
  try {
    return Object(JSON.parse(line));
  } catch {
    return undefined;
  }
}

export function parseHeader(line: string): Header | Refusal {
  if (line === '') return { why: 'empty' };
  const { format, version, loop, args, calls } = parseObject(line) ?? {};
  if (format !== 'rondo-trace' || !isNumber(version)) return { why: 'foreign' };
  if (version > FORMAT_VERSION) return { why: 'newer', version };
  return {
    loop: isText(loop) ? loop : 'node',
    args: Array.isArray(args) ? args.filter(isText) : [],
    calls: calls === true,
  };
}

/** Undefined if the line is damaged. An event of an unknown kind passes, as the format allows it. */
export function parseEvent(line: string): TraceEvent | undefined {
  const event = parseObject(line);
  if (!event || !isText(event.e) || !isNumber(event.t)) return undefined;
  return SHAPES.get(event.e)?.(event) === false ? undefined : (event as TraceEvent);
}

// The types of a trace's lines, from the format's definition. rondo checks a trace against the same.
import type { EVENTS, HEADER, SUBJECT, TERMS } from '../../src/trace/format.mjs';

export type Place = readonly [file: number, line: number, column: number];

export type Term<List extends keyof typeof TERMS> = (typeof TERMS)[List][number];

type Values = { [List in keyof typeof TERMS]: Term<List> } & {
  count: number;
  item: number;
  limit: number | null;
  flag: boolean;
  text: string;
  texts: string[];
  place: Place;
  subject: Subject;
};

type Fields<Shape> = {
  [Key in keyof Shape as Exclude<Key, `${string}?`>]: Values[Shape[Key] & keyof Values];
} & {
  [Key in keyof Shape as Key extends `${infer Name}?` ? Name : never]?: Values[Shape[Key] &
    keyof Values];
};

type Events = {
  [Kind in keyof typeof EVENTS]: { t: number; e: Kind; actor?: number } & Fields<
    (typeof EVENTS)[Kind]
  >;
};

/** Only in a page: it stands for callbacks that repeat. See src/trace/report/repeats.h. */
interface Fold {
  t: number;
  e: 'fold';
  actor: number;
  callbacks: number;
  events: number;
  changes: TraceEvent[];
}

export type Subject = Fields<typeof SUBJECT>;
export type Header = Fields<typeof HEADER>;
export type TraceEvent = Events[keyof Events] | Fold;
export type EventOf<Kind extends TraceEvent['e']> = (Events & { fold: Fold })[Kind];

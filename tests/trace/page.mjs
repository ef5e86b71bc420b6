// The traces in a page that `rondo view` or `rondo compare` wrote.
import fs from 'node:fs';
import { parseTrace } from './check.mjs';

const TRACE = /<script type="application\/x-rondo-trace" data-label="([^"]*)">(.*?)<\/script>/gs;

/** What the program wrote to standard output. */
export const outputIn = (events) =>
  events
    .filter(({ e, fd }) => e === 'output' && fd === 1)
    .map(({ text }) => text)
    .join('');

export const tracesIn = (path) =>
  [...fs.readFileSync(path, 'utf8').matchAll(TRACE)].map(([, label, text]) => {
    const events = parseTrace(text);
    return { label, events, loop: events[0].loop, output: outputIn(events) };
  });

/** The least that rondo takes for an earlier page of its own. */
export const OLD_PAGE =
  '<!doctype html><title>rondo</title><script type="application/x-rondo-trace"></script>';

// Makes the player's pages, for its tests and its benchmark.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { rondo, scratch } from './harness.mjs';

/** The trace of main.js among `files`. */
export function record(files, flags = []) {
  const cwd = scratch(files);
  rondo(['trace', ...flags, '-o', 'trace.jsonl', 'main.js'], { cwd });
  return fs.readFileSync(path.join(cwd, 'trace.jsonl'), 'utf8');
}

/** Has rondo write a page of the traces, each saved as LABEL.jsonl. Returns its URL. */
export function writePage(traces) {
  const files = Object.entries(traces).map(([label, jsonl]) => [`${label}.jsonl`, jsonl]);
  const cwd = scratch(Object.fromEntries(files));
  const args = ['view', '--no-open', '-o', 'page.html', ...files.map(([name]) => name)];
  const { status, stderr } = rondo(args, { cwd });
  assert.equal(status, 0, stderr);
  return pathToFileURL(path.join(cwd, 'page.html')).href;
}

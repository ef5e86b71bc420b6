// Copies of the installed JavaScriptCore that stand for another build of it, with some symbols changed.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { RONDO, scratch } from './harness.mjs';

const NAME = 'libjavascriptcoregtk-4.1.so.0';
const SYMBOL_SIZE = 24;
const VISIBILITY_BYTE = 5;
const HIDDEN = 2;
const PROTECTED = 3;
const NOTE_HEADER_SIZE = 16;

export const output = (command, ...args) =>
  execFileSync(command, args, { encoding: 'utf8', maxBuffer: 1 << 26 });

export const installedEngine = output('ldd', RONDO).match(/=> (.*libjavascriptcore\S+)/)[1];

const sections = output('readelf', '--sections', '--wide', installedEngine);
const symbols = output('readelf', '--dyn-syms', '--wide', installedEngine).split('\n');
const offsetOf = (section) =>
  parseInt(sections.match(new RegExp(`${section} +\\w+ +\\w+ (\\w+)`))[1], 16);

/**
 * The environment in which a program loads such a copy. It does not export the symbols in `lacks`,
 * and calls those in `bindsItself` past any stand-in, as after linking with -Bsymbolic.
 */
export function doctoredEngine({ lacks = [], bindsItself = [] }) {
  const bytes = fs.readFileSync(installedEngine);
  bytes[offsetOf('.note.gnu.build-id') + NOTE_HEADER_SIZE] ^= 1;
  for (const name of [...lacks, ...bindsItself]) {
    const row = symbols.find((line) => line.endsWith(` ${name}`));
    assert.ok(row, `the installed engine has no ${name}`);
    const entry = offsetOf('.dynsym') + parseInt(row, 10) * SYMBOL_SIZE;
    bytes[entry + VISIBILITY_BYTE] = lacks.includes(name) ? HIDDEN : PROTECTED;
  }
  const folder = scratch({ [NAME]: bytes });
  return { ...process.env, LD_LIBRARY_PATH: folder };
}

'use strict';
// The one file that the playground reads and writes.

const { Buffer } = require('buffer');
const fs = require('fs');
const { basename, dirname, join } = require('path');
const { isUtf8 } = require('internal/buffer/text');
const { hash } = require('internal/crypto/digest');
const { randomUUID } = require('internal/crypto/random');
const { declaredTypeOf } = require('internal/modules/commonjs');
const { codeBytes } = require('internal/play/limits');
const { Refusal } = require('internal/play/refusal');
const { hasModuleSyntax } = require('internal/source/pipeline');

/** @typedef {import('../../../viewer/play/protocol').Syntax} Syntax */

const BOM = '\ufeff';
const LINE_END = /\r\n?|\n/g;

/** Undefined if it is gone. @param {string} path @returns {string | undefined} */
function textOf(path) {
  const status = fs.statSync(path, { throwIfNoEntry: false });
  if (status === undefined) return undefined;
  if (!status.isFile()) throw new Error(`${path} is not a file`);
  if (status.size > codeBytes) throw new Error(`${path} is over ${codeBytes} bytes`);
  const bytes = fs.readFileSync(path);
  // Saving would replace what could not be read.
  if (!isUtf8(bytes)) throw new Error(`${path} is not saved as UTF-8`);
  return bytes.toString();
}

/** @param {string | undefined} text */
const versionOf = (text) => (text === undefined ? 'gone' : hash('sha256', text));

/** Scripts and modules are one, as the file's name, package and text decide between them.
 * @param {string} path */
const languageOf = (path) =>
  /\.html?$/i.test(path) ? 'html' : /\.[cm]?ts$/.test(path) ? 'typescript' : 'script';

/** @param {string} path @param {string} code @returns {Syntax} */
function syntaxOf(path, code) {
  if (languageOf(path) !== 'script') return languageOf(path);
  const declared = declaredTypeOf(path);
  return (declared ? declared === 'module' : hasModuleSyntax(code)) ? 'module' : 'script';
}

/** @param {string} path @returns {import('../../../viewer/play/protocol').OpenFile} */
function readOpenFile(path) {
  const text = textOf(path);
  const code = (text ?? '').replace(/^\ufeff/, '').replace(LINE_END, '\n');
  const syntax = syntaxOf(path, code);
  return { name: basename(path), path, code, syntax, version: versionOf(text) };
}

/** A line that was there keeps its own end, and a new one gets the file's first.
 * @param {string} code @param {string} old */
function inStyleOf(code, old) {
  const mark = old.startsWith(BOM) ? BOM : '';
  const lines = [...old.slice(mark.length).matchAll(/(?<=^|[\r\n])([^\r\n]*)(\r\n?|\n)/g)];
  const unused = Map.groupBy(lines.toReversed(), ([, line]) => line);
  const usual = lines[0]?.[2] ?? '\n';
  /** @param {string} line */
  const ended = (line) => line + (unused.get(line)?.pop()?.[2] ?? usual);
  const written = code.split(LINE_END);
  return mark + written.slice(0, -1).map(ended).join('') + written.at(-1);
}

/** The old file stays until the new one is whole. @param {string} path @param {string} text */
function replace(path, text) {
  const old = fs.statSync(path, { throwIfNoEntry: false });
  // A rename would get round a file's own protection.
  if (old) fs.accessSync(path, fs.constants.W_OK);
  const beside = join(dirname(path), `.rondo-${randomUUID()}`);
  try {
    fs.writeFileSync(beside, text, { flag: 'wx', mode: old ? 0o600 : 0o666, flush: true });
    if (old) {
      fs.chownSync(beside, old.uid, old.gid);
      fs.chmodSync(beside, old.mode & 0o7777);
    }
    fs.renameSync(beside, path);
  } finally {
    fs.rmSync(beside, { force: true });
  }
}

/** @param {string} path @param {import('../../../viewer/play/protocol').SaveRequest} request */
function saveOpenFile(path, { code, version }) {
  const old = textOf(path);
  if (versionOf(old) !== version)
    throw new Refusal('changed-on-disk', `${path} has changed on disk, and was not saved`);
  const text = inStyleOf(code, old ?? '');
  if (Buffer.byteLength(text) > codeBytes)
    throw new Refusal('too-large', `the file would be over ${codeBytes} bytes`);
  replace(path, text);
  return { version: versionOf(text) };
}

module.exports = { languageOf, readOpenFile, saveOpenFile };

'use strict';
// alert, confirm and prompt. Their text is no part of the console's, so it goes to standard error.

const { Buffer } = require('buffer');
const fs = require('fs');
const { asText } = require('internal/excerpt');

const stdio = binding('stdio');
const { inputIsTerminal } = binding('loader');

const NEWLINE = 10;
const RETRY_MS = 10;

/** Undefined at the end of the input. */
function readByte() {
  const byte = new Uint8Array(1);
  for (;;) {
    try {
      return fs.readSync(0, byte) === 1 ? byte[0] : undefined;
    } catch (error) {
      if (error.code !== 'EAGAIN') throw error;
      // Whoever shares the input has made it non-blocking.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}

/** Takes no more than the line. Null, for a dismissed dialog, at the end of the input. */
function readAnswer() {
  // A search has nobody to ask, and its replay must get the same answers.
  if (binding('notes').isExplored()) return null;
  const bytes = [];
  let byte;
  while ((byte = readByte()) !== undefined && byte !== NEWLINE) bytes.push(byte);
  if (byte === undefined && bytes.length === 0) return null;
  return Buffer.from(bytes)
    .toString()
    .replace(/^\uFEFF|\r$/g, '');
}

/** @param {string} kind @param {string} text */
const show = (kind, text) =>
  stdio.writeLine(2, `[${kind}] ${text.split('\n').map(asText).join('\n')}`);

module.exports = {
  /** @param {unknown[]} args */
  alert(...args) {
    const text = args.length === 0 ? '' : `${args[0]}`;
    const waits = inputIsTerminal();
    show('alert', waits ? `${text} (Enter)` : text);
    if (waits) readAnswer();
  },

  confirm(message = '') {
    show('confirm', `${message} (y/N)`);
    return /^\s*(y|yes|ok)\s*$/i.test(readAnswer() ?? '');
  },

  prompt(message = '', suggestion = '') {
    const [text, usual] = [`${message}`, `${suggestion}`];
    show('prompt', usual ? `${text} (${usual})` : text);
    const answer = readAnswer();
    return answer === '' ? usual : answer;
  },
};

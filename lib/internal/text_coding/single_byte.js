'use strict';
// The single-byte encodings in which ICU's tables are not the Encoding Standard's.

const { encodingId } = require('internal/encodings');

const UNMAPPED = '\ufffd';
const HIGH_BYTES = Uint8Array.from({ length: 128 }, (_, i) => 128 + i);

/** By a first byte, the characters from there on. @type {Record<string, Record<number, string>>} */
const CORRECTIONS = {
  // ICU exchanges three control codes of ASCII, and has the rest right.
  ibm866: {},
  'koi8-u': { 0xae: 'ў', 0xbe: 'Ў' },
  'windows-874': { 0xdb: UNMAPPED.repeat(4), 0xfc: UNMAPPED.repeat(4) },
  'windows-1253': { 0xaa: UNMAPPED },
  'windows-1255': { 0xca: '\u05ba' },
  'iso-8859-16': {
    0xa0: '\xa0ĄąŁ€„Š§š©Ș«Ź\xadźŻ°±ČłŽ”¶·žčș»ŒœŸż',
    0xc0: 'ÀÁÂĂÄĆÆÇÈÉÊËÌÍÎÏĐŃÒÓÔŐÖŚŰÙÚÛÜĘȚß',
    0xe0: 'àáâăäćæçèéêëìíîïđńòóôőöśűùúûüęțÿ',
  },
  'x-user-defined': { 0x80: String.fromCharCode(...Array.from(HIGH_BYTES, (it) => 0xf700 + it)) },
};

/** Those that ICU lacks start from Latin-1. */
const NOT_IN_ICU = ['iso-8859-16', 'x-user-defined'];

/** @param {string} encoding @returns {string[] | undefined} the characters of bytes 128 to 255 */
function tableOf(encoding) {
  if (!Object.hasOwn(CORRECTIONS, encoding)) return undefined;
  const { open, decode } = binding('converter');
  const converter = open(NOT_IN_ICU.includes(encoding) ? 'latin1' : encoding, false);
  if (converter === undefined) return undefined;
  const table = [...(decode(converter, HIGH_BYTES, true) ?? '')];
  for (const [byte, text] of Object.entries(CORRECTIONS[encoding]))
    table.splice(Number(byte) - 128, text.length, ...text);
  return table;
}

/** Undefined for an unmapped byte, if that is fatal. @param {string[]} table @param {ArrayBufferView} bytes @param {boolean} fatal */
function decodeBy(table, bytes, fatal) {
  const text = binding('buffer')
    .readString(bytes, 0, bytes.byteLength, encodingId('latin1'))
    .replace(/[\x80-\xff]/g, (high) => table[high.charCodeAt(0) - 128]);
  return fatal && text.includes(UNMAPPED) ? undefined : text;
}

module.exports = { decodeBy, tableOf };

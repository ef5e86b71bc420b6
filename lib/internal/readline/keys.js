'use strict';
// Which key a terminal means by the characters that it sends.

/**
 * @typedef {object} Key
 * @property {string} sequence
 * @property {string | undefined} name
 * @property {boolean} ctrl
 * @property {boolean} meta
 * @property {boolean} shift
 * @property {string} [code] an escape sequence with its modifiers left out
 */

/** @type {Record<string, string>} */
const CHARACTER_NAMES = {
  '\r': 'return',
  '\n': 'enter',
  '\t': 'tab',
  '\b': 'backspace',
  '\x7f': 'backspace',
  '\x1b': 'escape',
  ' ': 'space',
};

/** By code. @type {Map<string, Partial<Key>>} */
const SPECIAL_KEYS = new Map([['[Z', { name: 'tab', shift: true }]]);

/** @param {string} pattern a code, where `*` stands for each label @param {object} names by label */
function defineKeys(pattern, names, modifiers = {}) {
  for (const [label, name] of Object.entries(names)) {
    SPECIAL_KEYS.set(pattern.replace('*', label), { name, ...modifiers });
  }
}

/** @param {(string | number)[]} labels */
const functionKeys = (labels) => Object.fromEntries(labels.map((label, i) => [label, `f${i + 1}`]));

const ARROWS = { a: 'up', b: 'down', c: 'right', d: 'left', e: 'clear' };
const BY_LETTER = { A: 'up', B: 'down', C: 'right', D: 'left', E: 'clear', F: 'end', H: 'home' };
const EDITING = { 2: 'insert', 3: 'delete', 5: 'pageup', 6: 'pagedown', 7: 'home', 8: 'end' };

// xterm and the VT220
defineKeys('[*', { ...BY_LETTER, ...functionKeys([...'PQRS']) });
defineKeys('O*', { ...BY_LETTER, ...functionKeys([...'PQRS']) });
defineKeys('[*~', { ...EDITING, 1: 'home', 4: 'end', 200: 'paste-start', 201: 'paste-end' });
defineKeys('[*~', functionKeys([11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24]));
// The Linux console and PuTTY
defineKeys('[[*', { ...functionKeys([...'ABCDE']), '5~': 'pageup', '6~': 'pagedown' });
// rxvt
defineKeys('[*', ARROWS, { shift: true });
defineKeys('O*', ARROWS, { ctrl: true });
defineKeys('[*$', EDITING, { shift: true });
defineKeys('[*^', EDITING, { ctrl: true });

const UNFINISHED = /^\x1b\x1b?(?:O\d?|\[\[?\d{0,3}(?:;\d?)?)?$/;
const SPECIAL = /^\x1b\x1b?(O|\[\[?)(.+)$/su;
const NUMBERED = /^(?<number>\d\d?|\d{3}(?=~))(?:;(?<modifier>\d))?(?<final>[~^$])$/;
const LETTERED = /^(?:(?:\d;)?(?<modifier>\d))?(?<final>[A-Za-z])$/;

/** @param {string} sequence */
const isUnfinished = (sequence) => UNFINISHED.test(sequence);

/** @param {string} introducer @param {string} rest @returns {Partial<Key>} */
function describeSpecial(introducer, rest) {
  const parts = (NUMBERED.exec(rest) ?? LETTERED.exec(rest))?.groups ?? { final: rest };
  const code = introducer + (parts.number ?? '') + parts.final;
  const bits = Number(parts.modifier ?? 1) - 1;
  const modifiers = { ctrl: (bits & 4) !== 0, meta: (bits & 10) !== 0, shift: (bits & 1) !== 0 };
  return { ...modifiers, code, ...(SPECIAL_KEYS.get(code) ?? { name: 'undefined' }) };
}

/** @param {string} character @param {boolean} meta @returns {Partial<Key>} */
function describeCharacter(character, meta) {
  if (character in CHARACTER_NAMES) return { name: CHARACTER_NAMES[character], meta };
  if (character <= '\x1a') {
    return { name: String.fromCharCode(character.charCodeAt(0) + 0x60), ctrl: true, meta };
  }
  if (!/^[\da-z]$/i.test(character)) return { meta };
  const name = character.toLowerCase();
  return { name, shift: name !== character, meta };
}

/** @param {string} sequence all the characters of one key @returns {Key} */
function describeKey(sequence) {
  const special = SPECIAL.exec(sequence);
  const character = sequence.replace(/^\x1b\x1b?/, '') || '\x1b';
  const details = special
    ? describeSpecial(special[1], special[2])
    : describeCharacter(character, sequence[0] === '\x1b');
  return { sequence, name: undefined, ctrl: false, meta: false, shift: false, ...details };
}

module.exports = { describeKey, isUnfinished };

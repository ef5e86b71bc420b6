'use strict';
// The text forms of IP addresses.

const OCTET = /^(0|[1-9]\d{0,2})$/;
const GROUP = /^[\da-f]{1,4}$/i;
const ZONE = /%[\da-z.:-]+$/i;

/** @param {string} text @returns {number[] | undefined} its four bytes */
function parseIPv4(text) {
  const parts = text.split('.', 5);
  if (parts.length !== 4 || !parts.every((part) => OCTET.test(part) && +part <= 255)) return;
  return parts.map(Number);
}

/** @param {string} text @returns {number[] | undefined} its eight groups */
function parseIPv6(text) {
  let plain = text.replace(ZONE, '');
  const lastStart = plain.lastIndexOf(':') + 1;
  const bytes = parseIPv4(plain.slice(lastStart));
  if (bytes) {
    const pair = [0, 2].map((i) => (bytes[i] * 256 + bytes[i + 1]).toString(16));
    plain = plain.slice(0, lastStart) + pair.join(':');
  }
  const halves = plain.split('::').map((half) => (half === '' ? [] : half.split(':')));
  const [head, tail = []] = halves;
  const omitted = 8 - head.length - tail.length;
  if (halves.length > 2 || (halves.length === 2 ? omitted < 1 : omitted !== 0)) return;
  const groups = [...head, ...Array(omitted).fill('0'), ...tail];
  if (groups.every((group) => GROUP.test(group))) return groups.map((group) => parseInt(group, 16));
}

/** The shortest form, as inet_ntop writes it. @param {number[]} groups */
function formatIPv6(groups) {
  let text = groups.map((group) => group.toString(16)).join(':');
  if (/^(0:){5}(ffff:|0:(?!0:))/.test(text)) {
    const bytes = groups.slice(6).flatMap((group) => [group >> 8, group & 255]);
    return `::${groups[5] ? 'ffff:' : ''}${bytes.join('.')}`;
  }
  const runs = [...text.matchAll(/:?\b0(:0\b)+:?/g)];
  /** @param {RegExpMatchArray} run */
  const zerosIn = ([run]) => run.replaceAll(':', '').length;
  const [longest] = runs.sort((a, b) => zerosIn(b) - zerosIn(a));
  if (longest) {
    text = `${text.slice(0, longest.index)}::${text.slice(longest.index + longest[0].length)}`;
  }
  return text;
}

/** @param {unknown} value */
const isIPv4 = (value) => parseIPv4(`${value}`) !== undefined;
/** @param {unknown} value */
const isIPv6 = (value) => parseIPv6(`${value}`) !== undefined;
/** @param {unknown} value @returns {0 | 4 | 6} */
const isIP = (value) => (isIPv4(value) ? 4 : isIPv6(value) ? 6 : 0);

module.exports = { formatIPv6, isIP, isIPv4, isIPv6, parseIPv4, parseIPv6 };

'use strict';
// Domain names, by ICU. whatwg-url gets this in place of tr46, which repeats ICU's tables.

const NEEDS_ICU = /[\x80-\uffff]|xn--/i;

/** Null for an invalid name. @param {string} domain */
const toASCII = (domain) =>
  NEEDS_ICU.test(domain) ? binding('idna').toASCII(domain) : domain.toLowerCase();

/** @param {string} domain */
const toUnicode = (domain) => binding('idna').toUnicode(domain) ?? domain;

module.exports = { toASCII, toUnicode };

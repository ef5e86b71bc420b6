'use strict';
// In place of what jsdom requires only for cookies, frames, computed styles and its own scripts.

const refuse = require('internal/browser/dom/stand_ins/missing');

class CookieJar {
  getCookieStringSync = () => refuse('document.cookie');
  setCookieSync = this.getCookieStringSync;
}

module.exports = { CookieJar, invalidateStyleCache() {} };

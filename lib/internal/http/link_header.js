'use strict';

const { invalidArgValue } = require('internal/errors');

const LINK = /^<[^>\r\n]*>(\s*;\s*[^;"\s=]+(=("[^"\r\n]*"|[^;"\s]*))?)*$/;

/** The Link header of early hints. @param {unknown} hints */
function linkValueOf(hints) {
  const links = Array.isArray(hints) ? hints : [hints];
  const bad = links.findIndex((link) => typeof link !== 'string' || !LINK.test(link));
  if (bad < 0) return links.join(', ');
  const reason = 'must be an array or string of format "</styles.css>; rel=preload; as=style"';
  throw invalidArgValue('hints', links[bad], reason);
}

module.exports = { linkValueOf };

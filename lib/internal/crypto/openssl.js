'use strict';
// How the system's OpenSSL is set up.

const { codedError } = require('internal/errors');

const getFips = () => Number(binding('openssl').isFips());

/** @param {unknown} isOn */
function setFips(isOn) {
  if (!require('worker_threads').isMainThread) {
    const message = 'Calling crypto.setFips() is not supported in workers';
    throw codedError(TypeError, 'ERR_WORKER_UNSUPPORTED_OPERATION', message);
  }
  binding('openssl').setFips(Boolean(isOn));
}

/** rondo has no --secure-heap. */
const secureHeapUsed = () => ({ total: 0, used: 0, utilization: NaN, min: 2 });

module.exports = { getFips, secureHeapUsed, setFips };

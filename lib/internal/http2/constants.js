'use strict';
// The names of HTTP/2's headers, methods, statuses, flags, settings and error codes.

const { STATUS_CODES } = require('internal/http/names');

const HEADERS = `:status :method :authority :scheme :path :protocol
accept-encoding accept-language accept-ranges accept access-control-allow-credentials
access-control-allow-headers access-control-allow-methods access-control-allow-origin
access-control-expose-headers access-control-request-headers access-control-request-method age
authorization cache-control connection content-disposition content-encoding content-length
content-type cookie date etag forwarded host if-modified-since if-none-match if-range
last-modified link location range referer server set-cookie strict-transport-security
transfer-encoding te upgrade-insecure-requests upgrade user-agent vary x-content-type-options
x-frame-options keep-alive proxy-connection x-xss-protection alt-svc content-security-policy
early-data expect-ct origin purpose timing-allow-origin x-forwarded-for priority accept-charset
access-control-max-age allow content-language content-location content-md5 content-range dnt
expect expires from if-match if-unmodified-since max-forwards prefer proxy-authenticate
proxy-authorization refresh retry-after trailer tk via warning www-authenticate http2-settings`;

const METHODS = `
ACL BASELINE-CONTROL BIND CHECKIN CHECKOUT CONNECT COPY DELETE GET HEAD LABEL LINK LOCK MERGE
MKACTIVITY MKCALENDAR MKCOL MKREDIRECTREF MKWORKSPACE MOVE OPTIONS ORDERPATCH PATCH POST PRI
PROPFIND PROPPATCH PUT REBIND REPORT SEARCH TRACE UNBIND UNCHECKOUT UNLINK UNLOCK UPDATE
UPDATEREDIRECTREF VERSION-CONTROL`;

/** By their numbers in RFC 9113, section 7. */
const ERRORS = `NO_ERROR PROTOCOL_ERROR INTERNAL_ERROR FLOW_CONTROL_ERROR SETTINGS_TIMEOUT
STREAM_CLOSED FRAME_SIZE_ERROR REFUSED_STREAM CANCEL COMPRESSION_ERROR CONNECT_ERROR
ENHANCE_YOUR_CALM INADEQUATE_SECURITY HTTP_1_1_REQUIRED`;

const STATES =
  'IDLE OPEN RESERVED_LOCAL RESERVED_REMOTE HALF_CLOSED_LOCAL HALF_CLOSED_REMOTE CLOSED';

/** Each setting's id and first value. */
const SETTINGS = {
  HEADER_TABLE_SIZE: [1, 4096],
  ENABLE_PUSH: [2, 1],
  MAX_CONCURRENT_STREAMS: [3, 2 ** 32 - 1],
  INITIAL_WINDOW_SIZE: [4, 65535],
  MAX_FRAME_SIZE: [5, 16384],
  MAX_HEADER_LIST_SIZE: [6, 65535],
  ENABLE_CONNECT_PROTOCOL: [8, 0],
};

/** @type {Record<string, string | number>} */
const constants = {
  MAX_INITIAL_WINDOW_SIZE: 2 ** 31 - 1,
  MAX_MAX_FRAME_SIZE: 2 ** 24 - 1,
  MIN_MAX_FRAME_SIZE: 16384,
  NGHTTP2_DEFAULT_WEIGHT: 16,
  NGHTTP2_ERR_FRAME_SIZE_ERROR: -522,
  NGHTTP2_FLAG_NONE: 0,
  NGHTTP2_FLAG_END_STREAM: 1,
  NGHTTP2_FLAG_ACK: 1,
  NGHTTP2_FLAG_END_HEADERS: 4,
  NGHTTP2_FLAG_PADDED: 8,
  NGHTTP2_FLAG_PRIORITY: 32,
  NGHTTP2_SESSION_SERVER: 0,
  NGHTTP2_SESSION_CLIENT: 1,
  PADDING_STRATEGY_NONE: 0,
  PADDING_STRATEGY_ALIGNED: 1,
  PADDING_STRATEGY_CALLBACK: 1,
  PADDING_STRATEGY_MAX: 2,
};

/** @param {string} prefix @param {string} name @param {string | number} value */
function define(prefix, name, value) {
  constants[
    prefix +
      name
        .replace(/^:|^I'm a /, '')
        .replace(/[ -]/g, '_')
        .toUpperCase()
  ] = value;
}

/** @param {string} text */
const wordsOf = (text) => text.trim().split(/\s+/);

for (const name of wordsOf(HEADERS)) define('HTTP2_HEADER_', name, name);
for (const name of wordsOf(METHODS)) define('HTTP2_METHOD_', name, name);
for (const [code, name] of wordsOf(ERRORS).entries()) define('NGHTTP2_', name, code);
for (const [code, name] of Object.entries(STATUS_CODES)) define('HTTP_STATUS_', name, Number(code));
for (const [i, name] of wordsOf(STATES).entries()) define('NGHTTP2_STREAM_STATE_', name, i + 1);
for (const [name, [id, initial]] of Object.entries(SETTINGS)) {
  define('NGHTTP2_SETTINGS_', name, id);
  define('DEFAULT_SETTINGS_', name, initial);
}

// `lib/` reads only those that are numbers.
module.exports = /** @type {Record<string, number>} */ (constants);

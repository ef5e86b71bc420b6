'use strict';
// The names of HTTP/2's headers, methods, statuses and error codes.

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

/** @type {Record<string, string | number>} */
const constants = {};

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

module.exports = constants;

'use strict';
// Node's names for its native resources.

/** In the order of Node's numbers. */
const NAMES = `
  NONE DIRHANDLE DNSCHANNEL ELDHISTOGRAM FILEHANDLE FILEHANDLECLOSEREQ BLOBREADER FSEVENTWRAP
  FSREQCALLBACK FSREQPROMISE GETADDRINFOREQWRAP GETNAMEINFOREQWRAP HEAPSNAPSHOT HTTP2SESSION
  HTTP2STREAM HTTP2PING HTTP2SETTINGS HTTPINCOMINGMESSAGE HTTPCLIENTREQUEST LOCKS DTLS_ENDPOINT
  DTLS_SESSION JSSTREAM JSUDPWRAP MESSAGEPORT PIPECONNECTWRAP PIPESERVERWRAP PIPEWRAP PROCESSWRAP
  PROMISE QUERYWRAP QUIC_ENDPOINT QUIC_LOGSTREAM QUIC_SESSION QUIC_STREAM QUIC_UDP SHUTDOWNWRAP
  SIGNALWRAP STATWATCHER STREAMPIPE TCPCONNECTWRAP TCPSERVERWRAP TCPWRAP TTYWRAP UDPSENDWRAP
  UDPWRAP SIGINTWATCHDOG WORKER WORKERCPUPROFILE WORKERCPUUSAGE WORKERHEAPPROFILE
  WORKERHEAPSNAPSHOT WORKERHEAPSTATISTICS WRITEWRAP ZLIB CHECKPRIMEREQUEST PBKDF2REQUEST
  KEYPAIRGENREQUEST KEYGENREQUEST KEYEXPORTREQUEST ARGON2REQUEST CIPHERREQUEST DERIVEBITSREQUEST
  HASHREQUEST RANDOMBYTESREQUEST RANDOMPRIMEREQUEST SCRYPTREQUEST SIGNREQUEST TLSWRAP
  VERIFYREQUEST
`;

/** By a source's name on the loop; the first row that matches applies. A zlib stream is one
 * resource, so its requests have none. @type {[RegExp, string | undefined][]} */
const TYPES = [
  [/^fs\./, 'FSREQCALLBACK'],
  [/^zlib\./, undefined],
  [/^tcp$/, 'TCPWRAP'],
  [/^tcp server$/, 'TCPSERVERWRAP'],
  [/^pipe$/, 'PIPEWRAP'],
  [/^pipe server$/, 'PIPESERVERWRAP'],
  [/^terminal$/, 'TTYWRAP'],
  [/^connect$/, 'TCPCONNECTWRAP'],
  [/^pipe connect$/, 'PIPECONNECTWRAP'],
  [/^write$/, 'WRITEWRAP'],
  [/^shutdown$/, 'SHUTDOWNWRAP'],
  [/^udp$/, 'UDPWRAP'],
  [/^udp send$/, 'UDPSENDWRAP'],
  [/^dns\.lookup$/, 'GETADDRINFOREQWRAP'],
  [/^dns\.lookupService$/, 'GETNAMEINFOREQWRAP'],
  [/^dns query$/, 'QUERYWRAP'],
  [/^child$/, 'PROCESSWRAP'],
  [/^signal$/, 'SIGNALWRAP'],
  [/^file watcher$/, 'FSEVENTWRAP'],
  [/^file poller$/, 'STATWATCHER'],
  [/^(MessagePort|BroadcastChannel)$/, 'MESSAGEPORT'],
  [/^Worker$/, 'WORKER'],
  [/^crypto\.randomBytes$/, 'RANDOMBYTESREQUEST'],
  [/^crypto\.checkPrime$/, 'CHECKPRIMEREQUEST'],
  [/^crypto\.generatePrime$/, 'RANDOMPRIMEREQUEST'],
  [/^crypto\.pbkdf2$/, 'PBKDF2REQUEST'],
  [/^crypto\.scrypt$/, 'SCRYPTREQUEST'],
  [/^crypto\.hkdf$/, 'DERIVEBITSREQUEST'],
  [/^crypto\.subtle\.digest$/, 'HASHREQUEST'],
  [/^crypto\.subtle\.hmac$/, 'SIGNREQUEST'],
  [/^crypto\.(subtle\.(en|de)crypt|publicEncrypt|privateDecrypt)$/, 'CIPHERREQUEST'],
  [/^crypto\.(sign|verify)$/, 'SIGNREQUEST'],
  [/^crypto\.generateKeyPair$/, 'KEYPAIRGENREQUEST'],
  [/^crypto\.diffieHellman$/, 'DERIVEBITSREQUEST'],
];

/** A source with no row goes by its own name. @param {string} name */
function typeOfSource(name) {
  const row = TYPES.find(([pattern]) => pattern.test(name));
  return row ? row[1] : name;
}

const numbered = NAMES.trim()
  .split(/\s+/)
  .map((name, number) => [name, number]);
const asyncWrapProviders = Object.freeze({ __proto__: null, ...Object.fromEntries(numbered) });

module.exports = { asyncWrapProviders, typeOfSource };

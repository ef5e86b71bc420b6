const { Duplex, PassThrough } = require('stream');
const { TLSSocket } = require('tls');

// The socket is left as it is, as by got, and must not keep the process alive.
const socket = new TLSSocket(new PassThrough());
const transport = socket._handle._parentWrap;
console.log(transport instanceof Duplex, typeof transport.constructor);

'use strict';
// What a client's hello asks for: a server by name (SNI) and a protocol (ALPN).

const { Buffer } = require('buffer');
const { viewOf } = require('internal/crypto/bytes');
const { codedError, outOfRange } = require('internal/errors');

/** Each name after its size, as on the wire. @param {unknown} protocols names, or that form already */
function packProtocols(protocols) {
  if (!Array.isArray(protocols)) return Buffer.from(viewOf(protocols, 'ALPNProtocols'));
  const parts = protocols.flatMap((protocol, i) => {
    const name = Buffer.from(protocol);
    if (name.length > 255) throw outOfRange(`ALPNProtocols[${i}].length`, '<= 255', name.length);
    return [Buffer.of(name.length), name];
  });
  return Buffer.concat(parts);
}

/** @param {Buffer} packed */
function unpackProtocols(packed) {
  const names = [];
  for (let at = 0; at < packed.length; at += 1 + packed[at]) {
    names.push(packed.toString('latin1', at + 1, at + 1 + packed[at]));
  }
  return names;
}

/** Its list holds one name, after two sizes and a kind. @param {ClientHello} hello */
const serverNameOf = (hello) => Buffer.from(hello.names).toString('latin1', 5);

/** Undefined is to take no part, and empty is to refuse. @param {any} socket @param {any} options @param {ClientHello} hello */
function chooseProtocol(socket, { ALPNCallback, ALPNProtocols }, hello) {
  const protocols = unpackProtocols(Buffer.from(hello.protocols).subarray(2));
  if (protocols.length === 0 || !(ALPNCallback ?? ALPNProtocols)) return undefined;
  const chosen = ALPNCallback
    ? ALPNCallback.call(socket, { servername: socket.servername, protocols })
    : unpackProtocols(packProtocols(ALPNProtocols)).find((name) => protocols.includes(name));
  if (chosen === undefined || protocols.includes(chosen))
    return Buffer.from(chosen ?? '', 'latin1');
  const message = `ALPN callback returned a value (${chosen}) that did not match any of the client's offered protocols (${protocols.join(', ')})`;
  throw codedError(TypeError, 'ERR_TLS_ALPN_CALLBACK_INVALID_RESULT', message);
}

/**
 * The callback by which a program answers during a handshake. A fault ends the connection.
 * @param {any} socket @param {(value: any) => void} use @param {() => void} next
 */
function once(socket, use, next) {
  let isAnswered = false;
  /** @param {unknown} [error] @param {unknown} [value] */
  return (error, value) => {
    if (isAnswered)
      error = codedError(Error, 'ERR_MULTIPLE_CALLBACK', 'Callback called multiple times');
    isAnswered = true;
    if (error || socket.destroyed) return void socket.destroy(error);
    try {
      use(value);
    } catch (thrown) {
      socket.destroy(thrown);
    }
    if (!socket.destroyed) next();
  };
}

module.exports = { chooseProtocol, once, packProtocols, serverNameOf };

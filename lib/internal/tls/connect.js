'use strict';

const { codedError, invalidArgValue } = require('internal/errors');
const { normalizeArgs } = require('internal/net/arguments');
const { isIP } = require('internal/net/ip');
const { checkServerIdentity } = require('internal/tls/certificate');
const { TLSSocket } = require('internal/tls/socket');
const { validateFunction, validateNumber } = require('internal/validate');

let hasWarned = false;

function rejectsByDefault() {
  const process = require('process');
  if (process.env.NODE_TLS_REJECT_UNAUTHORIZED !== '0') return true;
  if (!hasWarned) {
    process.emitWarning(
      "Setting the NODE_TLS_REJECT_UNAUTHORIZED environment variable to '0' makes TLS connections " +
        'and HTTPS requests insecure by disabling certificate verification.',
    );
  }
  hasWarned = true;
  return false;
}

/** @param {any} socket @param {string} host @param {any} options */
function identityError(socket, host, options) {
  const certificate = socket.getPeerCertificate(true);
  // As in Node, the program's check is not repeated for a resumed session, which has no chain.
  // But one that was saved from another host must not pass.
  if (socket.isSessionReused() && !checkServerIdentity(host, certificate)) return undefined;
  return options.checkServerIdentity(host, certificate);
}

/** @param {any} socket @param {any} options */
function judgeServer(socket, options) {
  const { dhBits } = socket.ssl.facts;
  if (dhBits > 0 && dhBits < options.minDHSize) {
    const message = `DH parameter size ${dhBits} is less than ${options.minDHSize}`;
    return void socket.destroy(codedError(Error, 'ERR_TLS_DH_PARAM_SIZE', message));
  }
  const host = options.servername || options.host || options.socket?._host || 'localhost';
  let error;
  try {
    error = socket.ssl.verifyError() ?? identityError(socket, host, options);
  } catch (thrown) {
    socket.destroy();
    throw thrown;
  }
  socket.authorized = !error;
  if (error) socket.authorizationError = error.code || error.message;
  if (error && options.rejectUnauthorized) socket.destroy(error);
  else socket.emit('secureConnect');
}

/** @param {...any} args as for net.connect, and options may follow a port, a host or a path */
function connect(...args) {
  const [place, callback] = normalizeArgs(args);
  const extra = args.slice(1, 3).find((arg) => typeof arg === 'object');
  const options = { ...place, ...extra, isServer: false };
  options.rejectUnauthorized = (options.rejectUnauthorized ?? rejectsByDefault()) !== false;
  options.checkServerIdentity ??= require('tls').checkServerIdentity;
  validateFunction(options.checkServerIdentity, 'options.checkServerIdentity');
  validateNumber((options.minDHSize ??= 1024), 'options.minDHSize', 1);
  const { servername, socket: transport } = options;
  if (servername && isIP(servername)) {
    const reason = 'Setting the TLS ServerName to an IP address is not permitted.';
    throw invalidArgValue('options.servername', servername, reason);
  }

  const socket = new TLSSocket(transport, options);
  socket._releaseControl();
  socket.once('secure', () => judgeServer(socket, options));
  if (callback) socket.once('secureConnect', callback);
  if (servername) socket.setServername(servername);
  if (transport) {
    socket._start();
    return socket;
  }
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(options);
}

module.exports = { connect };

'use strict';
// A TLS connection through a proxy, which is asked for it by CONNECT.

const { codedError } = require('internal/errors');
const { hostHeaderOf } = require('internal/http/client_options');

/** @param {string} message @param {object} [details] */
const tunnelError = (message, details) =>
  Object.assign(codedError(Error, 'ERR_PROXY_TUNNEL', message), details);

/**
 * @param {any} agent
 * @param {NonNullable<ReturnType<typeof import('internal/http/proxy').proxyFor>>} proxy
 * @param {Record<string, any>} options of tls.connect
 * @param {(error: unknown, socket?: unknown) => void} done
 */
function openTunnel(agent, proxy, options, done) {
  const { host, port, timeout, maxHeaderSize } = options;
  const path = hostHeaderOf({ host: host || 'localhost', port: port || agent.defaultPort }, 0);
  const headers = { ...proxy.headers(true), host: path };
  if (!agent.keepAlive && agent.maxSockets === Infinity)
    Reflect.deleteProperty(headers, 'proxy-connection');
  const request = require('http').request({
    ...{ method: 'CONNECT', path, headers, maxHeaderSize, setDefaultHeaders: false },
    createConnection: () => proxy.connect().setTimeout(timeout ?? 0),
    timeout,
  });
  request.on('timeout', () => {
    const message = `Connection to establish proxy tunnel timed out after ${timeout}ms`;
    request.destroy(tunnelError(message, { proxyTunnelTimeout: timeout }));
  });
  request.on('error', (/** @type {CodedError} */ error) => {
    const isProxysFault = error.message === 'socket hang up' || `${error.code}`.startsWith('HPE_');
    done(isProxysFault ? tunnelError(`Proxy tunnel ended unexpectedly: ${error.message}`) : error);
  });
  request.on('connect', (/** @type {any} */ response, /** @type {any} */ socket) => {
    const { httpVersion, statusCode, statusMessage } = response;
    try {
      if (statusCode !== 200) {
        const answer = `HTTP/${httpVersion} ${statusCode} ${statusMessage}`;
        const message = `Failed to establish tunnel to ${path} via ${proxy.name}: ${answer}`;
        throw tunnelError(message, { statusCode });
      }
      const { connectFor } = require('internal/https/agent');
      const secure = connectFor(agent, { ...options, socket: socket.setTimeout(0) });
      done(null, secure.setTimeout(timeout ?? 0));
    } catch (error) {
      socket.destroy();
      done(error);
    }
  });
  request.end();
}

module.exports = { openTunnel };

'use strict';
// Sends the global agents' requests, and fetch's, through the proxies that an environment names.

const { parseProxyUrl, variable } = require('internal/http/proxy');
const { validateObject } = require('internal/validate');

/** @param {Record<string, string | undefined>} env @returns {() => void} undoes it */
function setGlobalProxyFromEnv(env = require('process').env) {
  validateObject(env, 'proxyEnv');
  const [httpProxy, httpsProxy] = [variable(env, 'http_proxy'), variable(env, 'https_proxy')];
  if (!httpProxy && !httpsProxy) return () => {};
  for (const text of [httpProxy, httpsProxy]) if (text) parseProxyUrl(text);

  const parts = require('npm:undici');
  // The package's index, which is left out, adds the method that opens a tunnel.
  parts['lib/dispatcher/dispatcher'].prototype.connect = parts['lib/api/api-connect'];
  const { getGlobalDispatcher, setGlobalDispatcher } = parts['lib/global'];
  const dispatcher = getGlobalDispatcher();
  const noProxy = variable(env, 'no_proxy');
  const Dispatcher = parts['lib/dispatcher/env-http-proxy-agent'];
  setGlobalDispatcher(new Dispatcher({ httpProxy, httpsProxy, noProxy, proxyTunnel: false }));

  /** @type {any[]} */
  const modules = [httpProxy && require('http'), httpsProxy && require('https')].filter(Boolean);
  const agents = modules.map((client) => client.globalAgent);
  const options = { keepAlive: true, scheduling: 'lifo', timeout: 5000, proxyEnv: env };
  for (const client of modules) client.globalAgent = new client.Agent(options);
  return () => {
    setGlobalDispatcher(dispatcher);
    modules.forEach((client, i) => (client.globalAgent = agents[i]));
  };
}

module.exports = { setGlobalProxyFromEnv };

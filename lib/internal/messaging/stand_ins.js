'use strict';
// Objects with hidden state travel as plain data. Their classes are marked with `kCloneKind`.

/** The ports that belong to streams, which a message does not show. @type {WeakSet<object>} */
const innerPorts = new WeakSet();

/** @param {string} kind @param {any} object @returns {unknown} nothing if it can only be transferred */
function standInFor(kind, object) {
  if (kind === 'SocketAddress') return object.toJSON();
  if (kind === 'BlockList') return require('internal/net/block_list').shareRules(object);
  if (kind === 'WebAssembly.Module') return require('internal/web_assembly').recipes.get(object);
  return undefined;
}

/** @param {string} kind @param {any} data @returns {object} */
function revive(kind, data) {
  if (kind === 'SocketAddress')
    return new (require('internal/net/socket_address').SocketAddress)(data);
  if (kind === 'BlockList') return require('internal/net/block_list').listOver(data);
  if (kind === 'WebAssembly.Module') return Reflect.construct(WebAssembly.Module, data);
  for (const port of data) innerPorts.add(port);
  return require('internal/messaging/streams').twinOf(kind, data);
}

module.exports = { innerPorts, revive, standInFor };

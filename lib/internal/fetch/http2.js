'use strict';
// undici's HTTP/2 client, which only a dispatcher with `allowH2` needs, is run on first use.

/** @param {object} client @param {object} socket */
module.exports = (client, socket) =>
  require('npm:undici')['lib/dispatcher/client-h2'](client, socket);

'use strict';
// In place of undici's HTTP/2 client, which fetch never offers to a server.

module.exports = () => {
  throw require('internal/errors').notImplemented('HTTP/2');
};

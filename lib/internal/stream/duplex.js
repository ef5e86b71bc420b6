'use strict';

const Duplex = require('npm:readable-stream/lib/internal/streams/duplex');

Duplex.prototype.destroy = require('internal/stream/writable').prototype.destroy;
require('internal/stream/web').defineWebConversions(Duplex);

module.exports = Duplex;

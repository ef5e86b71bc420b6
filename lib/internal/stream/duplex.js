'use strict';

const Duplex = require('npm:readable-stream/lib/internal/streams/duplex');

require('internal/stream/web').defineWebConversions(Duplex);

module.exports = Duplex;

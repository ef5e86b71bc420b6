'use strict';

/** The global by which probes reach their tool. */
module.exports = { PROBES: '$probes$' };

'use strict';

/** The name by which probes reach their tool. */
module.exports = { PROBES: '$probes$' };

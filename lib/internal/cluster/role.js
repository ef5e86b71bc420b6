'use strict';
// Servers ask here whether they are in a cluster's worker, and so load nothing more if they are not.

/** @type {{ workerId: number | undefined }} */
const role = { workerId: undefined };

module.exports = { role };

'use strict';

module.exports = { isMainThread: true, threadId: 0, parentPort: null, workerData: null };

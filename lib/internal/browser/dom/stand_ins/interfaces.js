'use strict';
// jsdom's own table runs all of its interfaces at once.

module.exports = { getInterfaceWrapper: require('internal/browser/dom/library').interfaceOf };

'use strict';
// What every program needs before its first line. All else is loaded on first use.

const { isLoaded } = require('internal/builtins');
require('internal/error_constructors');
require('internal/globals');
require('internal/realm_fixes').mendRealm(globalThis);

const scope = binding('scope');
const lifecycle = () => require('internal/lifecycle');

scope.setHook(scope.UNCAUGHT, (error) => lifecycle().reportUncaught(error));
// A program that has not touched `process` has no listeners on it.
scope.setHook(scope.BEFORE_EXIT, () => isLoaded('process') && lifecycle().emitBeforeExit());
scope.setHook(scope.EXIT, () => isLoaded('internal/lifecycle') && lifecycle().finish());
scope.listenForRejections((promise, reason) => require('internal/rejections').add(promise, reason));

module.exports = require('internal/main');

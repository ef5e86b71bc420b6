'use strict';

const { codedError } = require('internal/errors');
const { constants } = require('internal/sqlite/constants');
const database = require('internal/sqlite/database');
const { Session } = require('internal/sqlite/session');
const { StatementSync } = require('internal/sqlite/statement');

// A class called without `new` would throw an error that has no code.
const DatabaseSync = new Proxy(database.DatabaseSync, {
  apply() {
    const message = 'Cannot call constructor without `new`';
    throw codedError(TypeError, 'ERR_CONSTRUCT_CALL_REQUIRED', message);
  },
});
DatabaseSync.prototype.constructor = DatabaseSync;

module.exports = { DatabaseSync, StatementSync, Session, constants, backup: database.backup };

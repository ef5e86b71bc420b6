'use strict';

/** @param {string} names in the order of their numbers @param {number} first */
const numbered = (names, first) =>
  names.split(/\s+/).map((name, index) => [`SQLITE_${name}`, first + index]);

const ACTIONS = `COPY CREATE_INDEX CREATE_TABLE CREATE_TEMP_INDEX CREATE_TEMP_TABLE
  CREATE_TEMP_TRIGGER CREATE_TEMP_VIEW CREATE_TRIGGER CREATE_VIEW DELETE DROP_INDEX DROP_TABLE
  DROP_TEMP_INDEX DROP_TEMP_TABLE DROP_TEMP_TRIGGER DROP_TEMP_VIEW DROP_TRIGGER DROP_VIEW INSERT
  PRAGMA READ SELECT TRANSACTION UPDATE ATTACH DETACH ALTER_TABLE REINDEX ANALYZE CREATE_VTABLE
  DROP_VTABLE FUNCTION SAVEPOINT RECURSIVE`;
const CONFLICTS = `CHANGESET_DATA CHANGESET_NOTFOUND CHANGESET_CONFLICT CHANGESET_CONSTRAINT
  CHANGESET_FOREIGN_KEY`;

/** @type {Readonly<Record<string, number>>} */
const constants = Object.freeze(
  Object.fromEntries([
    ...numbered('CHANGESET_OMIT CHANGESET_REPLACE CHANGESET_ABORT', 0),
    ...numbered(CONFLICTS, 1),
    ...numbered('OK DENY IGNORE', 0),
    ...numbered(ACTIONS, 0),
  ]),
);

module.exports = { constants };

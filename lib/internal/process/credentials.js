'use strict';

const { codedError, invalidArgType } = require('internal/errors');
const { validateArray, validateUint32 } = require('internal/validate');

const native = binding('credentials');

/** @typedef {number | string} Id a number, or a name */

/** @param {number} status @param {string} syscall */
function check(status, syscall) {
  if (status >= 0) return status;
  const { errorMessage, errorName } = require('internal/system_errors');
  const code = errorName(status);
  const reason = errorMessage(status).replace(/^./, (first) => first.toUpperCase());
  throw Object.assign(new Error(`${code}, ${reason}`), { errno: -status, code, syscall });
}

/** @param {unknown} id @param {string} name */
function validateId(id, name) {
  if (typeof id === 'number') validateUint32(id, name);
  else if (typeof id !== 'string') throw invalidArgType(name, ['number', 'string'], id);
}

/** @param {'User' | 'Group'} kind @param {Id} id @returns {never} */
function unknown(kind, id) {
  throw codedError(Error, 'ERR_UNKNOWN_CREDENTIAL', `${kind} identifier does not exist: ${id}`);
}

/** @param {'User' | 'Group'} kind @param {Id} id */
function toNumber(kind, id) {
  if (typeof id === 'number') return id;
  return (kind === 'User' ? native.userId(id) : native.groupId(id)) ?? unknown(kind, id);
}

/** @param {'setuid' | 'seteuid' | 'setgid' | 'setegid'} syscall @param {'User' | 'Group'} kind */
const setterOf = (syscall, kind) => (/** @type {Id} */ id) => {
  validateId(id, 'id');
  check(native[syscall](toNumber(kind, id)), syscall);
};

function getgroups() {
  const groups = new Uint32Array(check(native.getgroups(new Uint32Array()), 'getgroups'));
  check(native.getgroups(groups), 'getgroups');
  return [...new Set([...groups, native.ids().egid])];
}

/** @param {Id[]} groups */
function setgroups(groups) {
  validateArray(groups, 'groups');
  for (const [index, group] of groups.entries()) validateId(group, `groups[${index}]`);
  const numbers = Uint32Array.from(groups, (group) => toNumber('Group', group));
  check(native.setgroups(numbers), 'setgroups');
}

/** @param {Id} user @param {Id} extraGroup */
function initgroups(user, extraGroup) {
  validateId(user, 'user');
  validateId(extraGroup, 'extraGroup');
  const name = typeof user === 'string' ? user : (native.userName(user) ?? unknown('User', user));
  check(native.initgroups(name, toNumber('Group', extraGroup)), 'initgroups');
}

module.exports = {
  getuid: () => native.ids().uid,
  geteuid: () => native.ids().euid,
  getgid: () => native.ids().gid,
  getegid: () => native.ids().egid,
  getgroups,
  setuid: setterOf('setuid', 'User'),
  seteuid: setterOf('seteuid', 'User'),
  setgid: setterOf('setgid', 'Group'),
  setegid: setterOf('setegid', 'Group'),
  setgroups,
  initgroups,
};

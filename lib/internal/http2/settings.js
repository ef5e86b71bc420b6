'use strict';
// Settings as programs see them, as flat lists of ids and values, and as a SETTINGS frame's payload.

const { Buffer } = require('buffer');
const { codedError, invalidArgType } = require('internal/errors');
const { http2Error } = require('internal/http2/errors');
const { isTypedArray } = require('util/types');
const { validateObject } = require('internal/validate');

/** @typedef {{ customSettings?: Record<string, number> } & Record<string, any>} Settings */

const MAX_UINT32 = 2 ** 32 - 1;
const MAX_CUSTOM_SETTINGS = 10;
const ENTRY_BYTES = 6;

/** By id. One with no range is a boolean. Of two names for an id, the later wins. */
const KNOWN = [
  { id: 1, name: 'headerTableSize', initial: 4096, range: [0, MAX_UINT32] },
  { id: 2, name: 'enablePush', initial: true },
  { id: 3, name: 'maxConcurrentStreams', initial: MAX_UINT32, range: [0, MAX_UINT32] },
  { id: 4, name: 'initialWindowSize', initial: 65535, range: [0, 2 ** 31 - 1] },
  { id: 5, name: 'maxFrameSize', initial: 16384, range: [16384, 2 ** 24 - 1] },
  { id: 6, name: 'maxHeaderListSize', initial: 65535, range: [0, MAX_UINT32] },
  { id: 6, name: 'maxHeaderSize', initial: 65535, range: [0, MAX_UINT32] },
  { id: 8, name: 'enableConnectProtocol', initial: false },
];

/** @param {string} name @param {unknown} value @param {number[]} [range] */
function checkSetting(name, value, range) {
  const isValid = range
    ? typeof value === 'number' && value >= range[0] && value <= range[1]
    : typeof value === 'boolean';
  if (isValid) return;
  const message = `Invalid value for setting "${name}": ${String(value)}`;
  const details = { actual: value, ...(range && { min: range[0], max: range[1] }) };
  const Type = range ? RangeError : TypeError;
  throw codedError(Type, 'ERR_HTTP2_INVALID_SETTING_VALUE', message, details);
}

/** Undefined passes. @param {Settings | undefined} settings */
function validateSettings(settings, label = 'settings') {
  if (settings === undefined) return;
  validateObject(settings, label);
  for (const { name, range } of KNOWN)
    if (settings[name] !== undefined) checkSetting(name, settings[name], range);
  if (settings.customSettings === undefined) return;
  validateObject(settings.customSettings, 'customSettings');
  const custom = Object.entries(settings.customSettings);
  if (custom.length > MAX_CUSTOM_SETTINGS) throw http2Error('TOO_MANY_CUSTOM_SETTINGS');
  for (const [id, value] of custom) {
    checkSetting('customSettings:id', Number(id), [0, 0xffff]);
    checkSetting('customSettings:value', value, [0, MAX_UINT32]);
  }
}

/** The ids of a peer's custom settings that a session is to keep. @param {number[] | undefined} ids */
function validateRemoteCustomSettings(ids) {
  if (ids === undefined) return;
  if (!Array.isArray(ids)) throw invalidArgType('options.remoteCustomSettings', 'Array', ids);
  if (ids.length > MAX_CUSTOM_SETTINGS) throw http2Error('TOO_MANY_CUSTOM_SETTINGS');
  for (const id of ids) checkSetting('remoteCustomSettings', id, [0, 0xffff]);
}

/** Checks settings, and gives ids and values by turns. @param {Settings} [settings] @returns {number[]} */
function toSettingsList(settings = {}) {
  validateSettings(settings);
  const values = new Map();
  for (const { id, name } of KNOWN)
    if (settings[name] !== undefined) values.set(id, settings[name] >>> 0);
  for (const [id, value] of Object.entries(settings.customSettings ?? {})) {
    // An id that has a name is held to that setting's range.
    const known = KNOWN.find((setting) => setting.id === Number(id));
    if (known) checkSetting(known.name, value, known.range ?? [0, 1]);
    values.set(Number(id), value >>> 0);
  }
  return [...values].flat();
}

/** @param {ArrayLike<number>} list ids and values by turns @returns {Settings} */
function toSettingsObject(list) {
  /** @type {Settings} */
  const settings = {};
  for (let i = 0; i < list.length; i += 2) {
    const value = list[i + 1];
    const rows = KNOWN.filter(({ id }) => id === list[i]);
    for (const { name, range } of rows) settings[name] = range ? value : value !== 0;
    if (rows.length === 0) (settings.customSettings ??= {})[list[i]] = value;
  }
  return settings;
}

/** @returns {Settings} */
function getDefaultSettings() {
  const settings = Object.create(null);
  for (const { name, initial } of KNOWN) settings[name] = initial;
  return settings;
}

/** @param {Settings} [settings] */
function getPackedSettings(settings) {
  const list = toSettingsList(settings);
  const packed = Buffer.alloc((list.length / 2) * ENTRY_BYTES);
  for (let i = 0, offset = 0; i < list.length; i += 2)
    offset = packed.writeUInt32BE(list[i + 1], packed.writeUInt16BE(list[i], offset));
  return packed;
}

/** @param {Uint8Array} buf @param {{ validate?: boolean }} [options] */
function getUnpackedSettings(buf, options) {
  if (!isTypedArray(buf)) throw invalidArgType('buf', ['Buffer', 'TypedArray'], buf);
  if (buf.length % ENTRY_BYTES !== 0) throw http2Error('INVALID_PACKED_SETTINGS_LENGTH');
  const packed = Buffer.from(buf);
  const list = [];
  for (let offset = 0; offset < packed.length; offset += ENTRY_BYTES)
    list.push(packed.readUInt16BE(offset), packed.readUInt32BE(offset + 2));
  const settings = toSettingsObject(list);
  if (options?.validate) validateSettings(settings);
  return settings;
}

module.exports = {
  getDefaultSettings,
  getPackedSettings,
  getUnpackedSettings,
  toSettingsList,
  toSettingsObject,
  validateRemoteCustomSettings,
  validateSettings,
};

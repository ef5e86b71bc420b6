'use strict';
// Compares values with what a file holds, or with --test-update-snapshots stores them there.

const { flags } = binding('startup');
const { invalidState } = require('internal/errors');
const check = require('internal/validate');

/** @typedef {import('internal/test/test').Test} Test */
/** @typedef {{ serializers?: AnyFunction[] }} Options */

const isUpdating = Boolean(flags['test-update-snapshots']);
const ADVICE = 'Run with --test-update-snapshots to store it.';

/** @type {AnyFunction[]} */
let defaultSerializers = [(value) => JSON.stringify(value, null, 2)];
/** @type {(testFile: string | undefined) => unknown} */
let resolvePath = (testFile) => testFile && `${testFile}.snapshot`;
/** @type {Map<string, SnapshotFile>} */
const files = new Map();

/** @param {string} reason @param {object} fields */
const stateError = (reason, fields) => Object.assign(invalidState(reason), fields);

/** @param {string} filename */
function read(filename) {
  try {
    return require('fs').readFileSync(filename, 'utf8');
  } catch (/** @type {any} */ cause) {
    const advice = cause.code === 'ENOENT' ? ` ${ADVICE}` : '';
    throw stateError(`Cannot read snapshot file '${filename}'.${advice}`, { cause, filename });
  }
}

/** @param {string} filename @param {string} text */
function write(filename, text) {
  const fs = require('fs');
  try {
    fs.mkdirSync(require('path').dirname(filename), { recursive: true });
    fs.writeFileSync(filename, text);
  } catch (cause) {
    throw stateError(`Cannot write snapshot file '${filename}'.`, { cause, filename });
  }
}

/** A template would turn a bare CR into a line feed. @param {string} text */
const escapeValue = (text) => text.replace(/[\\`]|\$\{/g, '\\$&').replaceAll('\r', '\\r');

/** @param {string} name */
const escapeName = (name) =>
  JSON.stringify(name)
    .slice(1, -1)
    .replace(/`|\$\{/g, '\\$&');

/** A script that sets `exports[name]`, in the form that Node reads and writes. */
class SnapshotFile {
  /** @type {Record<string, string>} */
  #texts = Object.create(null);
  /** How many each test has taken. @type {Map<string, number>} */
  #counts = new Map();

  /** @param {string} filename */
  constructor(filename) {
    this.filename = filename;
    if (isUpdating) require('process').on('exit', () => this.#save());
    else this.#load();
  }

  #load() {
    const { filename } = this;
    const source = read(filename);
    try {
      require('vm').runInNewContext(source, { exports: this.#texts }, { filename });
    } catch (cause) {
      throw stateError(`Malformed snapshot file '${filename}'.`, { cause, filename });
    }
  }

  #save() {
    const entries = Object.keys(this.#texts)
      .sort()
      .map((name) => `exports[\`${escapeName(name)}\`] = \`${escapeValue(this.#texts[name])}\`;\n`);
    write(this.filename, entries.join('\n'));
  }

  /** @param {string} testName @param {string} text */
  take(testName, text) {
    const count = (this.#counts.get(testName) ?? 0) + 1;
    this.#counts.set(testName, count);
    const snapshot = `${testName} ${count}`;
    const { filename } = this;
    if (isUpdating) this.#texts[snapshot] = text;
    else if (snapshot in this.#texts) require('assert').strictEqual(text, this.#texts[snapshot]);
    else {
      const reason = `Snapshot '${snapshot}' not found in '${filename}'. ${ADVICE}`;
      throw stateError(reason, { snapshot, filename });
    }
  }
}

/** @param {AnyFunction[]} serializers @param {string} name */
function validateSerializers(serializers, name) {
  check.validateArray(serializers, name);
  serializers.forEach((fn, i) => check.validateFunction(fn, `${name}[${i}]`));
}

/** @param {unknown} input @param {Options} options */
function serialize(input, options) {
  check.validateObject(options, 'options');
  const { serializers = defaultSerializers } = options;
  validateSerializers(serializers, 'options.serializers');
  try {
    return `${serializers.reduce((value, fn) => fn(value), input)}`;
  } catch (cause) {
    throw stateError('The provided serializers did not generate a string.', { input, cause });
  }
}

/** @param {Test} test @param {unknown} value @param {Options} [options] */
function snapshot(test, value, options = {}) {
  const text = serialize(value, options);
  const filename = resolvePath(test.entryFile);
  if (typeof filename !== 'string') throw stateError('Invalid snapshot filename.', { filename });
  const file = files.get(filename) ?? new SnapshotFile(filename);
  files.set(filename, file);
  file.take(test.fullName, `\n${text}\n`);
}

/** @param {unknown} value @param {string} path @param {Options} [options] */
function fileSnapshot(value, path, options = {}) {
  check.validateString(path, 'path');
  const text = serialize(value, options);
  if (isUpdating) write(path, text);
  else require('assert').strictEqual(text, read(path));
}

/** @param {AnyFunction[]} serializers */
function setDefaultSnapshotSerializers(serializers) {
  validateSerializers(serializers, 'serializers');
  defaultSerializers = [...serializers];
}

/** @param {typeof resolvePath} fn */
function setResolveSnapshotPath(fn) {
  check.validateFunction(fn, 'fn');
  resolvePath = fn;
}

module.exports = { fileSnapshot, setDefaultSnapshotSerializers, setResolveSnapshotPath, snapshot };

'use strict';
// Events between a test file's process and the runner. They travel as marked lines of standard
// output, which keeps their order among what the tests print.

const MARK = '\x1erondo-test:';

/** @param {any} value @returns {any} */
function pack(value, depth = 0) {
  if (value instanceof Error && depth < 8) {
    const keys = [...Object.keys(value), ...('cause' in value ? ['cause'] : [])];
    const fields = keys.map((key) => [key, pack(Reflect.get(value, key), depth + 1)]);
    const stack = require('internal/stack').stackOf(value);
    return { hidden: { name: value.name, message: value.message, stack }, fields };
  }
  try {
    return { bytes: /** @type {any} */ (require('v8')).serialize(value).toString('base64') };
  } catch {
    return { text: require('util').inspect(value) };
  }
}

/** @param {any} packed @returns {unknown} */
function unpack({ hidden, fields, bytes, text }) {
  if (bytes)
    return /** @type {any} */ (require('v8')).deserialize(
      require('buffer').Buffer.from(bytes, 'base64'),
    );
  if (!hidden) return text;
  const error = new Error();
  for (const [key, value] of Object.entries(hidden)) {
    Object.defineProperty(error, key, {
      __proto__: null,
      value,
      writable: true,
      configurable: true,
    });
  }
  for (const [key, value] of fields) Reflect.set(error, key, unpack(value));
  return error;
}

/** @type {import('internal/test/report').Sink} */
const parentSink = {
  write({ type, data }) {
    const error = data.details?.error;
    const sent = error ? { ...data, details: { ...data.details, error: pack(error) } } : data;
    binding('stdio').writeLine(1, MARK + JSON.stringify({ type, data: sent }));
  },
  end() {},
};

/** @param {string} line @returns {{ printed: string, event?: import('internal/test/report').TestEvent }} */
function readLine(line) {
  const at = line.indexOf(MARK);
  if (at < 0) return { printed: `${line}\n` };
  try {
    const event = JSON.parse(line.slice(at + MARK.length));
    const { details } = event.data;
    if (details?.error) details.error = unpack(details.error);
    return { printed: line.slice(0, at), event };
  } catch {
    return { printed: `${line}\n` };
  }
}

module.exports = { parentSink, readLine };

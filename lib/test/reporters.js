'use strict';

const { defineMissing } = require('internal/errors');
const { formats } = require('internal/test/formats');
const { streamShowsColors } = require('internal/util/colors');

/** @param {string} name */
const createFormat = (name) => formats[name](streamShowsColors(require('process').stdout));

/** @param {string} name */
const generatorOf = (name) =>
  async function* (/** @type {AsyncIterable<any>} */ events) {
    const format = createFormat(name);
    for await (const event of events) {
      const text = format.event(event);
      if (text) yield text;
    }
    yield format.end();
  };

/** Works with and without `new`. */
function spec() {
  const format = createFormat('spec');
  const { Transform } = /** @type {any} */ (require('stream'));
  return new Transform({
    writableObjectMode: true,
    /** @param {any} event @param {string} _encoding @param {AnyFunction} done */
    transform: (event, _encoding, done) => done(null, format.event(event) || undefined),
    flush: (/** @type {AnyFunction} */ done) => done(null, format.end()),
  });
}

module.exports = { dot: generatorOf('dot'), spec, tap: generatorOf('tap') };
defineMissing(module.exports, 'test/reporters', ['junit', 'lcov']);

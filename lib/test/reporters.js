'use strict';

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

/** @param {string} name */
function transformOf(name) {
  const format = createFormat(name);
  const { Transform } = /** @type {any} */ (require('stream'));
  return new Transform({
    writableObjectMode: true,
    /** @param {any} event @param {string} _encoding @param {AnyFunction} done */
    transform: (event, _encoding, done) => done(null, format.event(event) || undefined),
    flush: (/** @type {AnyFunction} */ done) => done(null, format.end()),
  });
}

// These two work with and without `new`.
function spec() {
  return transformOf('spec');
}

function lcov() {
  return transformOf('lcov');
}

module.exports = {
  dot: generatorOf('dot'),
  junit: generatorOf('junit'),
  lcov,
  spec,
  tap: generatorOf('tap'),
};

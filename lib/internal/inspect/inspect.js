'use strict';
// util.inspect and its options.

const defaults = require('internal/inspect/defaults');
const { CUSTOM, Inspector } = require('internal/inspect/inspector');
const { defineLazy } = require('internal/lazy');

/** @param {string} text */
const stylizeNoColor = (text) => text;

/** @param {string} text @param {string} name @returns {string} */
function stylizeWithColor(text, name) {
  const style = /** @type {any} */ (inspect).styles[name];
  return typeof style === 'function'
    ? style(text)
    : require('internal/inspect/styles').paint(text, style);
}

/**
 * @param {unknown} value
 * @param {any} [given] options, or `showHidden`
 * @param {...any} older `depth` and `colors`
 * @returns {string}
 */
function inspect(value, given, ...older) {
  const options = { ...defaults, stylize: stylizeNoColor };
  if (older[0] !== undefined) options.depth = older[0];
  if (older[1] !== undefined) options.colors = older[1];
  if (typeof given === 'boolean') options.showHidden = given;
  else Object.assign(options, given);
  if (options.colors) Object.assign(options, { stylize: stylizeWithColor });
  return new Inspector(options).show(value);
}

inspect.custom = CUSTOM;
Object.defineProperty(inspect, 'defaultOptions', {
  get: () => defaults,
  set(options) {
    require('internal/validate').validateObject(options, 'options');
    Object.assign(defaults, options);
  },
});
defineLazy(inspect, 'colors', () => require('internal/inspect/styles').colors);
defineLazy(inspect, 'styles', () => require('internal/inspect/styles').styles);

module.exports = { inspect };

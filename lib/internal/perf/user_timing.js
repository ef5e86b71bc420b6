'use strict';
// Marks and measures.

const { PerformanceEntry, defineEntryClass } = require('internal/perf/entry');
const { MILESTONES, nodeTiming } = require('internal/perf/loop_timing');
const { publish } = require('internal/perf/publish');
const timeline = require('internal/perf/timeline');
const { validateNumber, validateObject, validateString } = require('internal/validate');
const { kPermit, requireArguments } = require('internal/web/interface');

const { nowMs } = binding('clock');
const errors = () => require('internal/errors');

/** The time of the latest mark of each name. @type {Map<string, number>} */
const markTimes = new Map();

/** @param {string} name */
function checkMarkName(name) {
  if (MILESTONES.includes(name)) throw errors().invalidArgValue('name', name);
  return name;
}

/** @param {number} time */
function checkTime(time) {
  if (!(time < 0)) return time;
  const message = `${time} is not a valid timestamp`;
  throw errors().codedError(TypeError, 'ERR_PERFORMANCE_INVALID_TIMESTAMP', message);
}

/** @param {any} options */
function copyOfDetail(options) {
  const detail = options?.detail ?? null;
  return detail === null ? null : require('internal/messaging/transfer').structuredClone(detail);
}

class PerformanceMark extends PerformanceEntry {
  /** @param {string} name @param {any} [options] */
  constructor(name, options = undefined) {
    requireArguments(arguments.length, 'name');
    name = checkMarkName(`${name}`);
    if (options != null) validateObject(options, 'options');
    const startTime = options?.startTime ?? nowMs();
    validateNumber(startTime, 'startTime');
    checkTime(startTime);
    const detail = copyOfDetail(options);
    super(kPermit, { name, entryType: 'mark', startTime, duration: 0, detail });
  }
}

class PerformanceMeasure extends PerformanceEntry {}

defineEntryClass(PerformanceMark, ['detail']);
defineEntryClass(PerformanceMeasure, ['detail']);

/** @param {PerformanceEntry} entry */
function record(entry) {
  publish(entry);
  timeline.keep(entry);
  return entry;
}

/** @param {string} name @param {object} [options] */
function mark(name, options) {
  /** @type {any} */
  const entry = new PerformanceMark(name, options);
  markTimes.set(entry.name, entry.startTime);
  return record(entry);
}

/** @param {string} [name] */
function clearMarks(name) {
  if (name === undefined) markTimes.clear();
  else markTimes.delete(checkMarkName(`${name}`));
  timeline.clear('mark', name);
}

/** @param {unknown} point a time, or the name of a mark or a milestone @returns {number} */
function timeOf(point) {
  if (typeof point === 'number') return checkTime(point);
  const name = `${point}`;
  const time = MILESTONES.includes(name) ? nodeTiming[name] : markTimes.get(name);
  if (time !== undefined) return time;
  const { DOMException } = require('internal/web/dom_exception');
  throw new DOMException(`The "${name}" performance mark has not been set`, 'SyntaxError');
}

/** @param {string} message */
const invalidOptions = (message) =>
  errors().codedError(TypeError, 'ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS', message);

/** @param {any} startOrOptions @param {unknown} endMark @returns {[number, number]} */
function boundsOf(startOrOptions, endMark) {
  const { start, end, duration } = typeof startOrOptions === 'object' ? (startOrOptions ?? {}) : {};
  if (start === undefined && end === undefined) {
    const endTime = endMark === undefined ? nowMs() : timeOf(endMark);
    return [typeof startOrOptions === 'string' ? timeOf(startOrOptions) : 0, endTime];
  }
  if (endMark !== undefined) throw invalidOptions('endMark must not be specified');
  if (duration === undefined)
    return [timeOf(start ?? 0), end === undefined ? nowMs() : timeOf(end)];
  if (end === undefined) return [timeOf(start), timeOf(start) + timeOf(duration)];
  if (start === undefined) return [timeOf(end) - timeOf(duration), timeOf(end)];
  throw invalidOptions('Must not have options.start, options.end, and options.duration specified');
}

/** @param {string} name @param {any} startOrOptions @param {unknown} endMark */
function measure(name, startOrOptions, endMark) {
  validateString(name, 'name');
  const [startTime, endTime] = boundsOf(startOrOptions, endMark);
  const detail = copyOfDetail(startOrOptions);
  const fields = { name, entryType: 'measure', startTime, duration: endTime - startTime, detail };
  return record(new PerformanceMeasure(kPermit, fields));
}

module.exports = { PerformanceMark, PerformanceMeasure, clearMarks, mark, measure };

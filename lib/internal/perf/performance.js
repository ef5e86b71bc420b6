'use strict';

const { defineLazy } = require('internal/lazy');
const { EventTarget, defineEventHandler } = require('internal/web/event_target');
const {
  defineInterface,
  inspectAs,
  kInspect,
  kPermit,
  requireArguments,
  requirePermit,
} = require('internal/web/interface');

const clock = binding('clock');
const { nowMs } = clock;

const loopTiming = () => require('internal/perf/loop_timing');
const resourceTiming = () => require('internal/perf/resource_timing');
const timeline = () => require('internal/perf/timeline');
const userTiming = () => require('internal/perf/user_timing');

class Performance extends EventTarget {
  /** @param {symbol} [permit] */
  constructor(permit = undefined) {
    requirePermit(permit);
    super();
  }

  /** @param {string} [name] */
  clearMarks(name = undefined) {
    userTiming().clearMarks(name);
  }

  /** @param {string} [name] */
  clearMeasures(name = undefined) {
    timeline().clear('measure', name);
  }

  /** @param {string} [name] */
  clearResourceTimings(name = undefined) {
    timeline().clear('resource', name);
  }

  getEntries() {
    return timeline().find();
  }

  /** @param {string} name @param {string} [type] */
  getEntriesByName(name, type = undefined) {
    requireArguments(arguments.length, 'name');
    return timeline().find(type, `${name}`);
  }

  /** @param {string} type */
  getEntriesByType(type) {
    requireArguments(arguments.length, 'type');
    return timeline().find(`${type}`);
  }

  /** @param {string} name @param {object} [options] */
  mark(name, options = undefined) {
    requireArguments(arguments.length, 'name');
    return userTiming().mark(name, options);
  }

  /** @param {string} name @param {unknown} [startOrOptions] @param {unknown} [endMark] */
  measure(name, startOrOptions = undefined, endMark = undefined) {
    requireArguments(arguments.length, 'name');
    return userTiming().measure(name, startOrOptions, endMark);
  }

  now() {
    return nowMs();
  }

  /** @param {number} maxSize */
  setResourceTimingBufferSize(maxSize) {
    requireArguments(arguments.length, 'maxSize');
    resourceTiming().setBufferSize(maxSize >>> 0);
  }

  get timeOrigin() {
    return clock.timeOrigin;
  }

  toJSON() {
    const { nodeTiming, eventLoopUtilization } = loopTiming();
    const { timeOrigin } = clock;
    return { nodeTiming, timeOrigin, eventLoopUtilization: eventLoopUtilization() };
  }

  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    const { nodeTiming, timeOrigin } = this.toJSON();
    return inspectAs(this, { nodeTiming, timeOrigin }, depth, options);
  }
}

defineInterface(Performance);
defineEventHandler(Performance.prototype, 'resourcetimingbufferfull');

/** What Node adds to the web's interface. */
const extensions = {
  eventLoopUtilization: () => loopTiming().eventLoopUtilization,
  nodeTiming: () => loopTiming().nodeTiming,
  markResourceTiming: () => resourceTiming().markResourceTiming,
  timerify: () => require('internal/perf/timerify').timerify,
};
for (const [name, make] of Object.entries(extensions)) {
  defineLazy(Performance.prototype, name, make, false);
}

module.exports = { Performance, performance: new Performance(kPermit) };

'use strict';
// performance.nodeTiming and eventLoopUtilization.

const { PerformanceEntry } = require('internal/perf/entry');
const { kPermit } = require('internal/web/interface');

const { idleMs, milestoneMs, nowMs } = binding('clock');

const [ENGINE_START, ENGINE_READY, BOOTED, LOOP_START, LOOP_END] = [0, 1, 2, 3, 4];
const loopStartMs = () => milestoneMs(LOOP_START);

/** @type {Record<string, () => number>} */
const milestones = {
  nodeStart: () => 0,
  v8Start: () => milestoneMs(ENGINE_START),
  bootstrapComplete: () => milestoneMs(BOOTED),
  environment: () => milestoneMs(ENGINE_READY),
  loopStart: loopStartMs,
  loopExit: () => milestoneMs(LOOP_END),
};

/** @type {Record<string, () => unknown>} */
const attributes = {
  name: () => 'node',
  entryType: () => 'node',
  startTime: () => 0,
  duration: nowMs,
  ...milestones,
  idleTime: idleMs,
};

class PerformanceNodeTiming extends PerformanceEntry {
  get uvMetricsInfo() {
    throw require('internal/errors').notImplemented('performance.nodeTiming.uvMetricsInfo');
  }

  toJSON() {
    return Object.fromEntries(Object.entries(this));
  }
}

/** @type {any} */
const nodeTiming = new PerformanceNodeTiming(kPermit);
for (const [name, get] of Object.entries(attributes)) {
  Object.defineProperty(nodeTiming, name, { get, enumerable: true, configurable: true });
}

/** @typedef {{ idle: number, active: number }} Usage */

/**
 * With no argument, since the loop began; with one, since that result; with two, between them.
 * @param {Usage} [first]
 * @param {Usage} [second]
 */
function eventLoopUtilization(first, second) {
  if (loopStartMs() < 0) return { idle: 0, active: 0, utilization: 0 };
  const idleNow = idleMs();
  const current = { idle: idleNow, active: nowMs() - loopStartMs() - idleNow };
  const [later, earlier] = first && second ? [first, second] : [current, first];
  const idle = later.idle - (earlier?.idle ?? 0);
  const active = later.active - (earlier?.active ?? 0);
  return { idle, active, utilization: active / (idle + active) };
}

module.exports = { MILESTONES: Object.keys(milestones), eventLoopUtilization, nodeTiming };

'use strict';
// The entries that a fetch reports.

const { PerformanceEntry, defineEntryClass } = require('internal/perf/entry');
const { publish } = require('internal/perf/publish');
const timeline = require('internal/perf/timeline');
const { kPermit } = require('internal/web/interface');

/** What the standard counts for a response's headers, so as not to reveal their size. */
const HEADER_BYTES = 300;

/** @typedef {{ contentType?: string, contentEncoding?: string }} BodyInfo */

let bufferSize = 250;
/** Entries that wait for a listener to make room. @type {PerformanceEntry[]} */
const overflow = [];

/**
 * @param {any} timing the Fetch standard's timing info
 * @param {string} name
 * @param {string} initiatorType
 * @param {string} cacheMode
 * @param {BodyInfo | undefined} body
 * @param {number} responseStatus
 * @param {string} deliveryType
 */
function fieldsFrom(timing, name, initiatorType, cacheMode, body, responseStatus, deliveryType) {
  const connection = timing.finalConnectionTimingInfo;
  const bodyBytes = cacheMode === 'validated' ? 0 : timing.encodedBodySize;
  return {
    name,
    entryType: 'resource',
    startTime: timing.startTime,
    duration: timing.endTime - timing.startTime,
    initiatorType,
    nextHopProtocol: connection?.ALPNNegotiatedProtocol,
    workerStart: timing.finalServiceWorkerStartTime,
    redirectStart: timing.redirectStartTime,
    redirectEnd: timing.redirectEndTime,
    fetchStart: timing.postRedirectStartTime,
    domainLookupStart: connection?.domainLookupStartTime,
    domainLookupEnd: connection?.domainLookupEndTime,
    connectStart: connection?.connectionStartTime,
    connectEnd: connection?.connectionEndTime,
    secureConnectionStart: connection?.secureConnectionStartTime,
    requestStart: timing.finalNetworkRequestStartTime,
    finalResponseHeadersStart: timing.finalNetworkResponseStartTime,
    firstInterimResponseStart: timing.firstInterimNetworkResponseStartTime ?? 0,
    responseStart:
      timing.firstInterimNetworkResponseStartTime || timing.finalNetworkResponseStartTime,
    responseEnd: timing.endTime,
    encodedBodySize: timing.encodedBodySize,
    decodedBodySize: timing.decodedBodySize,
    transferSize: cacheMode === 'local' ? 0 : bodyBytes + HEADER_BYTES,
    deliveryType,
    responseStatus,
    renderBlockingStatus: timing.renderBlocking ? 'blocking' : 'non-blocking',
    contentType: body?.contentType ?? '',
    contentEncoding: body?.contentEncoding ?? '',
  };
}

class PerformanceResourceTiming extends PerformanceEntry {}

defineEntryClass(
  PerformanceResourceTiming,
  Object.keys(fieldsFrom({}, '', '', '', {}, 0, '')).filter(
    (name) => !(name in PerformanceEntry.prototype),
  ),
);

function offerOverflow() {
  const { performance } = require('internal/perf/performance');
  const { Event } = require('internal/web/event');
  performance.dispatchEvent(new Event('resourcetimingbufferfull'));
  const room = Math.max(0, bufferSize - timeline.count('resource'));
  for (const entry of overflow.splice(0).slice(0, room)) timeline.keep(entry);
}

/**
 * @param {any} timing
 * @param {string} url
 * @param {string} initiatorType
 * @param {unknown} _global
 * @param {string} cacheMode
 * @param {BodyInfo | undefined} body
 * @param {number} responseStatus
 */
function markResourceTiming(
  timing,
  url,
  initiatorType,
  _global,
  cacheMode,
  body,
  responseStatus,
  deliveryType = '',
) {
  const fields = fieldsFrom(
    timing,
    url,
    initiatorType,
    cacheMode,
    body,
    responseStatus,
    deliveryType,
  );
  const entry = new PerformanceResourceTiming(kPermit, fields);
  publish(entry);
  if (overflow.length === 0 && timeline.count('resource') < bufferSize) timeline.keep(entry);
  else if (overflow.push(entry) === 1) require('internal/immediates').setImmediate(offerOverflow);
  return entry;
}

/** @param {number} size */
function setBufferSize(size) {
  bufferSize = size;
}

module.exports = { PerformanceResourceTiming, markResourceTiming, setBufferSize };

'use strict';
// The entries of type 'http2' for PerformanceObservers.

const { isObserved, publishSpan } = require('internal/perf/publish');

const { nowMs } = binding('clock');

class StreamTiming {
  startTime = nowMs();
  detail = {
    bytesRead: 0,
    bytesWritten: 0,
    id: 0,
    timeToFirstByte: 0,
    timeToFirstByteSent: 0,
    timeToFirstHeader: 0,
  };

  static ifObserved() {
    return isObserved('http2') ? new StreamTiming() : undefined;
  }

  noteHeaders() {
    this.detail.timeToFirstHeader ||= nowMs() - this.startTime;
  }

  /** @param {number} size */
  noteRead(size) {
    this.detail.bytesRead += size;
    this.detail.timeToFirstByte ||= nowMs() - this.startTime;
  }

  /** @param {number} size */
  noteWritten(size) {
    this.detail.bytesWritten += size;
    this.detail.timeToFirstByteSent ||= nowMs() - this.startTime;
  }

  /** @param {number | undefined} id */
  publish(id) {
    if (id !== undefined)
      publishSpan('http2', 'Http2Stream', this.startTime, { ...this.detail, id });
  }
}

class SessionTiming {
  startTime = nowMs();
  pingRTT = 0;
  #streamCount = 0;
  #maxConcurrentStreams = 0;
  /** The sum of the streams' lives, once all have ended. */
  #streamsMs = 0;

  /** @param {number} openCount with the new one */
  noteOpened(openCount) {
    this.#streamCount++;
    this.#maxConcurrentStreams = Math.max(this.#maxConcurrentStreams, openCount);
    this.#streamsMs -= nowMs();
  }

  noteClosed() {
    this.#streamsMs += nowMs();
  }

  /** @param {'client' | 'server'} type @param {{ framesReceived: number, framesSent: number }} counts */
  publish(type, { framesReceived, framesSent }) {
    publishSpan('http2', 'Http2Session', this.startTime, {
      framesReceived,
      framesSent,
      maxConcurrentStreams: this.#maxConcurrentStreams,
      pingRTT: this.pingRTT,
      streamAverageDuration: this.#streamsMs / (this.#streamCount || 1),
      streamCount: this.#streamCount,
      type,
    });
  }
}

module.exports = { SessionTiming, StreamTiming };

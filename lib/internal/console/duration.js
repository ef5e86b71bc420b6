'use strict';

/** A time as console.timeEnd shows it. @param {number} elapsedMs */
module.exports = function formatDuration(elapsedMs) {
  if (elapsedMs < 1000) return `${Number(elapsedMs.toFixed(3))}ms`;
  const seconds = ((elapsedMs % 60_000) / 1000).toFixed(3);
  const minutes = Math.floor(elapsedMs / 60_000);
  if (minutes === 0) return `${seconds}s`;
  const tail = seconds.padStart(6, '0');
  if (minutes < 60) return `${minutes}:${tail} (m:ss.mmm)`;
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}:${tail} (h:mm:ss.mmm)`;
};

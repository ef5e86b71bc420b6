'use strict';

const { isMapIterator, isSetIterator } = require('util/types');

const ENTRIES_KIND = 2;

/**
 * What an iterator of a Map or Set has yet to give, without moving it.
 * @param {unknown} iterator
 * @returns {{ items: any[], arePairs: boolean } | undefined}
 */
function previewIterator(iterator) {
  if (!isMapIterator(iterator) && !isSetIterator(iterator)) return undefined;
  const twin = (isMapIterator(iterator) ? new Map() : new Set()).keys();
  const kind = binding('preview').copyIterator(iterator, twin);
  // Not Array.from, which on JavaScriptCore 2.52 starts a Map's iterator afresh.
  return kind < 0 ? undefined : { items: [...twin], arePairs: kind === ENTRIES_KIND };
}

module.exports = { previewIterator };

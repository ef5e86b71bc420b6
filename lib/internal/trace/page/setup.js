'use strict';
// Loaded when a traced program first uses the DOM.

const { watchPage } = require('internal/browser/dom/hooks');
const { implOf } = require('internal/browser/dom/library');
const { page } = require('internal/browser/dom/places');
const { readFile } = require('internal/source/map_files');
const { defineFile } = require('internal/trace/files');
const { followDocument } = require('internal/trace/page/document');

/** @param {object} document */
function tracePage(document) {
  // A page with no script of its own is source too.
  if (page.file) defineFile(page.file, readFile(page.file));
  followDocument(implOf(document), page.file !== undefined);
  watchPage(require('internal/trace/page/events'));
}

module.exports = { tracePage };

'use strict';
// The user of --click, who clicks each element in turn once the page has loaded.

const { afterLoad, userClick } = require('internal/browser/dom/hooks');
const { addTask, checkpoint } = require('internal/browser/tasks');
const { asText } = require('internal/excerpt');

const GAP_MS = 100;
/** How often the user looks again for an element that explore's order has not brought yet. */
const PATIENCE = 5;
const EXIT_NO_ELEMENT = 1;
const EXIT_BAD_OPTION = 9;

/** @param {string} selector @param {string} problem @param {number} status */
function refuse(selector, problem, status) {
  binding('stdio').writeLine(2, asText(`rondo: --click=${selector} ${problem}`));
  return binding('scope').exit(status);
}

/** @param {string} selector @returns {object | null} */
function find(selector) {
  const { document } = require('internal/browser/dom/document');
  try {
    return document.querySelector(selector);
  } catch (error) {
    if (error?.name !== 'SyntaxError') throw error;
    return refuse(selector, 'is not a valid selector', EXIT_BAD_OPTION);
  }
}

/** @param {string[]} selectors all that are left @param {number} patience */
function land(selectors, patience) {
  const [selector, ...rest] = selectors;
  const element = find(selector);
  if (element) {
    userClick(element);
  } else if (!binding('notes').hasDepartures()) {
    refuse(selector, 'matches no element of the page when that click lands', EXIT_NO_ELEMENT);
  } else if (patience > 0) {
    // Nobody can click what is not there, so this is no failure of the page's.
    return expectNext(selectors, patience - 1);
  }
  expectNext(rest);
}

/** @param {string[]} selectors */
function expectNext(selectors, patience = PATIENCE) {
  if (selectors.length === 0) return;
  checkpoint();
  const make = () => binding('page').expect('click', selectors[0], GAP_MS);
  addTask(make, () => land(selectors, patience));
}

/** @param {string[]} selectors */
function clickAfterLoad(selectors) {
  afterLoad(() => {
    selectors.forEach(find);
    expectNext(selectors);
  });
}

module.exports = { clickAfterLoad };

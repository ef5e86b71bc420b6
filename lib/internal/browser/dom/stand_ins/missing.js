'use strict';
// jsdom calls this for what it lacks.

const { queueTask } = require('internal/browser/tasks');

/** A browser leaves the page later, so the caller goes on. */
const LEAVES_THE_PAGE = /^navigation|^HTMLFormElement/;

/** @param {string} name */
module.exports = function refuse(name) {
  if (!LEAVES_THE_PAGE.test(name)) throw new Error(`rondo's pages do not have ${name}`);
  const cause = name.startsWith('HTMLForm') ? 'submitting a form' : 'going to another address';
  const error = new Error(`${cause} would leave the page, which rondo cannot do`);
  queueTask('navigation', () => require('internal/browser/errors').reportException(error));
};

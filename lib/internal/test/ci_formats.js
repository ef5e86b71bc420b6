'use strict';
// The reporters whose text is for other programs: JUnit's XML, and lcov's tracefile.

/** @typedef {import('internal/test/formats').Format} Format */

/** @type {Record<string, string>} */
const ENTITIES = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\n': '&#10;' };

/** XML cannot hold most control characters, even as references. @param {unknown} text */
const shown = (text) => require('internal/test/formats').asText(text).toWellFormed();
/** @param {unknown} text */
const xmlText = (text) => shown(text).replace(/[&<>]/g, (c) => ENTITIES[c]);
/** @param {unknown} text */
const xmlValue = (text) => shown(text).replace(/[&<>"\n]/g, (c) => ENTITIES[c]);

/** @param {number} depth @param {string} tag @param {object} attributes @param {string} [body] */
function element(depth, tag, attributes, body = '') {
  const margin = '\t'.repeat(depth);
  const pairs = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => ` ${name}="${xmlValue(value)}"`);
  return `${margin}<${tag}${pairs.join('')}${body ? `>\n${body}${margin}</${tag}>` : '/>'}\n`;
}

/** @param {any} result @param {string} classname */
function testCase({ name, nesting, file, skip, todo, details }, classname) {
  const { error, duration_ms } = details;
  const time = (duration_ms / 1000).toFixed(6);
  let body = '';
  if (skip || todo)
    body += element(nesting + 2, 'skipped', {
      type: skip ? 'skipped' : 'todo',
      message: skip || todo,
    });
  if (error) {
    const attributes = { type: error.failureType ?? error.code, message: error.message };
    body += element(
      nesting + 2,
      'failure',
      attributes,
      `${xmlText(require('util').inspect(error))}\n`,
    );
  }
  const attributes = { name, time, classname, file, failure: error?.message };
  return element(nesting + 1, 'testcase', attributes, body);
}

/** @returns {Format} */
function junit() {
  /** @param {string} name */
  const group = (name) => ({ name, body: '', tests: 0, failures: 0, skipped: 0 });
  /** The run, and then each test that has started and not ended. */
  const open = [group('')];
  /** @param {any} result @param {string} xml */
  const add = ({ nesting, details, skip, todo }, xml) => {
    const parent = open[Math.min(nesting, open.length - 1)];
    parent.body += xml;
    parent.tests++;
    if (details.error) parent.failures++;
    if (skip || todo) parent.skipped++;
  };
  /** @param {any} result */
  function close(result) {
    const { name, nesting, details } = result;
    const classname = open.slice(1, nesting + 1).map((each) => each.name);
    const own = open[nesting + 1];
    if (!own?.tests) {
      open.length = Math.min(open.length, nesting + 1);
      return add(result, testCase(result, classname.join('.') || 'test'));
    }
    // A parent's own failure, as in a hook, would show nowhere else.
    if (details.error && details.error.failureType !== 'subtestsFailed') {
      const inner = { ...result, nesting: nesting + 1 };
      add(inner, testCase(inner, [...classname, name].join('.')));
    }
    open.length = nesting + 1;
    const { tests, failures, skipped, body } = own;
    const attributes = {
      ...{ name, time: (details.duration_ms / 1000).toFixed(6), disabled: 0, errors: 0 },
      ...{ tests, failures, skipped },
      timestamp: new Date(Date.now() - details.duration_ms).toISOString(),
      hostname: require('os').hostname(),
    };
    add(result, element(nesting + 1, 'testsuite', attributes, body));
  }
  return {
    event({ type, data }) {
      if (type === 'test:start') open.splice(data.nesting + 1, Infinity, group(data.name));
      else if (type === 'test:pass' || type === 'test:fail') close(data);
      else if (type === 'test:diagnostic') {
        const text = xmlText(data.message).replaceAll('--', '&#45;&#45;');
        open[open.length - 1].body += `${'\t'.repeat(open.length)}<!-- ${text} -->\n`;
      }
      return '';
    },
    end: () =>
      `<?xml version="1.0" encoding="utf-8"?>\n<testsuites>\n${open[0].body}</testsuites>\n`,
  };
}

/** @param {any} file @param {string} folder */
function lcovRecord(file, folder) {
  /** @type {Record<string, { name: string, line: number, count: number }[]>} */
  const { functions, branches, lines } = file;
  const names = functions.map(({ name }, i) => name || `anonymous_${i}`);
  return [
    `SF:${require('path').relative(folder, file.path)}`,
    ...functions.map(({ line }, i) => `FN:${line},${names[i]}`),
    ...functions.map(({ count }, i) => `FNDA:${count},${names[i]}`),
    `FNF:${file.totalFunctionCount}`,
    `FNH:${file.coveredFunctionCount}`,
    ...branches.map(({ line, count }, i) => `BRDA:${line},${i},0,${count}`),
    `BRF:${file.totalBranchCount}`,
    `BRH:${file.coveredBranchCount}`,
    ...lines.map(({ line, count }) => `DA:${line},${count}`),
    `LH:${file.coveredLineCount}`,
    `LF:${file.totalLineCount}`,
    'end_of_record\n',
  ].join('\n');
}

/** @returns {Format} */
const lcov = () => ({
  event({ type, data }) {
    if (type !== 'test:coverage') return '';
    const { files, workingDirectory } = data.summary;
    return `TN:\n${files.map((/** @type {object} */ file) => lcovRecord(file, workingDirectory)).join('')}`;
  },
  end: () => '',
});

module.exports = { junit, lcov };

'use strict';
// The built-in reporters, as functions from events to text.

/** @typedef {{ event(event: import('internal/test/report').TestEvent): string, end(): string }} Format */

const [RED, GREEN, YELLOW, BLUE, GRAY] = [31, 32, 33, 34, 90];
const DOTS_PER_LINE = 20;

/** Control characters are shown, not obeyed. @param {unknown} text */
const asText = (text) =>
  String(text).replace(/\p{Cc}/gu, (c) =>
    c === '\n' || c === '\t' ? c : `\\x${c.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );

/** @param {string} text @param {string} margin */
const indent = (text, margin) => margin + text.replaceAll('\n', `\n${margin}`);

/** @param {boolean} colors @returns {(color: number, text: string) => string} */
const painter = (colors) => (color, text) => (colors ? `\x1b[${color}m${text}\x1b[39m` : text);

/** @param {any} result @returns {[string, string | true] | []} */
function markOf({ skip, todo, expectFailure }) {
  if (skip) return ['SKIP', skip];
  if (todo) return ['TODO', todo];
  return expectFailure ? ['EXPECTED FAILURE', expectFailure] : [];
}

/** @param {any} result @param {boolean} colors */
function resultLine(result, colors) {
  const { error, duration_ms } = result.details;
  const [mark, reason] = markOf(result);
  let [symbol, color] = error ? ['\u2716', RED] : ['\u2714', GREEN];
  if (result.skip) [symbol, color] = ['\ufe63', GRAY];
  else if (result.todo && error) [symbol, color] = ['\u26a0', YELLOW];
  const time = duration_ms ? ` (${duration_ms}ms)` : '';
  const note = mark ? ` # ${typeof reason === 'string' ? reason : mark}` : '';
  return painter(colors)(color, asText(`${symbol} ${result.name}${time}${note}`));
}

/** @param {any} result @param {boolean} colors */
function failureText(result, colors) {
  const { error } = result.details;
  const cause = require('util').inspect(error.code === 'ERR_TEST_FAILURE' ? error.cause : error, {
    colors,
  });
  return `${resultLine(result, colors)}\n${indent(cause, '  ')}\n`;
}

/** @param {boolean} colors @returns {Format} */
function spec(colors) {
  const paint = painter(colors);
  /** @type {any[]} */
  const failures = [];
  /** A test that has started gets a heading if a subtest starts next. @type {any} */
  let opened;
  const margin = (/** @type {any} */ data) => '  '.repeat(data.nesting);
  return {
    event({ type, data }) {
      if (type === 'test:stdout' || type === 'test:stderr') return data.message;
      if (type === 'test:diagnostic')
        return `${margin(data)}${paint(BLUE, `\u2139 ${asText(data.message)}`)}\n`;
      if (type === 'test:start') {
        const heading = opened ? `${margin(opened)}\u25b6 ${asText(opened.name)}\n` : '';
        opened = data;
        return heading;
      }
      if (type !== 'test:pass' && type !== 'test:fail') return '';
      opened = undefined;
      if (type === 'test:fail' && data.details.error.failureType !== 'subtestsFailed')
        failures.push(data);
      return `${margin(data)}${resultLine(data, colors)}\n`;
    },
    end() {
      if (failures.length === 0) return '';
      const entries = failures.map((result) => {
        const { file, line, column } = result;
        const place = file
          ? `test at ${asText(require('path').relative('.', file))}:${line}:${column}\n`
          : '';
        return `\n${place}${failureText(result, colors)}`;
      });
      return `\n${paint(RED, '\u2716 failing tests:')}\n${entries.join('')}`;
    },
  };
}

/** @param {boolean} colors @returns {Format} */
function dot(colors) {
  const paint = painter(colors);
  let failures = '';
  let count = 0;
  return {
    event({ type, data }) {
      if (type !== 'test:pass' && type !== 'test:fail') return '';
      if (type === 'test:fail') failures += failureText(data, colors);
      const symbol = type === 'test:pass' ? paint(GREEN, '.') : paint(RED, 'X');
      return ++count % DOTS_PER_LINE === 0 ? `${symbol}\n` : symbol;
    },
    end: () => `\n${failures && `\n${paint(RED, 'Failed tests:')}\n\n${failures}`}`,
  };
}

/** @param {unknown} text */
const tapText = (text) =>
  asText(String(text).replaceAll('\n', '\\n').replaceAll('\t', '\\t').replace(/[\\#]/g, '\\$&'));

/** @param {string} key @param {any} value @param {unknown[]} [holders] @returns {string[]} */
function yamlLines(key, value, holders = []) {
  if (value === undefined) return [];
  if (value === null) return [`${key}: ~`];
  if (typeof value === 'string' && (key === 'stack' || value.includes('\n')))
    return [`${key}: |-`, indent(asText(value), '  ')];
  if (holders.includes(value)) return [`${key}: <Circular>`];
  if (typeof value !== 'object' || value instanceof Date)
    return [`${key}: ${require('util').inspect(value, { breakLength: Infinity })}`];
  const lines = Object.entries(value).flatMap(([name, each]) =>
    yamlLines(tapText(name), each, [...holders, value]),
  );
  return [`${key}:`, ...lines.map((line) => indent(line, '  '))];
}

/** @param {any} result */
function failureFields({ file, line, column, details: { error } }) {
  const { failureType, exitCode, signal, message, cause } = error;
  const location = file && `${file}:${line}:${column}`;
  const fields = {
    location,
    failureType,
    exitCode,
    signal,
    error: message,
    code: cause?.code ?? error.code,
  };
  if (!(cause instanceof Error)) return fields;
  const { name, expected, actual, operator } = /** @type {any} */ (cause);
  const frames = String(require('internal/stack').stackOf(cause)).match(/(?<=^ {4}at ).*/gm);
  return {
    ...fields,
    name: name === 'Error' ? undefined : name,
    expected,
    actual,
    operator,
    stack: frames?.join('\n'),
  };
}

/** @param {any} result */
function tapResult(result) {
  const { duration_ms, type, error } = result.details;
  const [mark, reason] = markOf(result);
  const note = mark ? ` # ${mark}${typeof reason === 'string' ? ` ${tapText(reason)}` : ''}` : '';
  const fields = Object.entries({ duration_ms, type, ...(error && failureFields(result)) });
  const block = ['---', ...fields.flatMap(([key, value]) => yamlLines(key, value)), '...'];
  return `${error ? 'not ok' : 'ok'} ${result.testNumber} - ${tapText(result.name)}${note}\n${indent(block.join('\n'), '  ')}`;
}

/** @param {any} data */
const tapOutput = ({ message }) =>
  message
    .split(/\r?\n/)
    .filter(Boolean)
    .map((/** @type {string} */ line) => `# ${tapText(line)}`)
    .join('\n');

/** @type {Record<string, (data: any) => string>} */
const TAP_LINES = {
  'test:start': ({ name }) => `# Subtest: ${tapText(name)}`,
  'test:pass': tapResult,
  'test:fail': tapResult,
  'test:plan': ({ count }) => `1..${count}`,
  'test:diagnostic': ({ message }) => `# ${tapText(message)}`,
  'test:stdout': tapOutput,
  'test:stderr': tapOutput,
};

/** @returns {Format} */
function tap() {
  let header = 'TAP version 13\n';
  return {
    event({ type, data }) {
      const lines = TAP_LINES[type]?.(data);
      if (!lines) return '';
      const text = `${header}${indent(lines, '    '.repeat(data.nesting ?? 0))}\n`;
      header = '';
      return text;
    },
    end: () => header,
  };
}

/** @type {Record<string, (colors: boolean) => Format>} */
const formats = {
  dot,
  spec,
  tap,
  junit: () => require('internal/test/ci_formats').junit(),
  lcov: () => require('internal/test/ci_formats').lcov(),
};

module.exports = { asText, formats };

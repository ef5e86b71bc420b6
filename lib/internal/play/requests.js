'use strict';
// What a request must be before the server acts on it.

const { Buffer } = require('buffer');
const { timingSafeEqual } = require('internal/crypto/digest');
const limits = require('internal/play/limits');
const { Refusal } = require('internal/play/refusal');

/** @typedef {import('../../../viewer/play/protocol').RunRequest} RunRequest */
/** @typedef {import('../../../viewer/play/protocol').SaveRequest} SaveRequest */
/**
 * @typedef {AsyncIterable<Uint8Array> & {
 *   method: string, url: string, headers: Record<string, string | undefined>
 * }} Request
 */

/** @param {string} given @param {string} token */
function isToken(given, token) {
  const [a, b] = [Buffer.from(given), Buffer.from(token)];
  return a.length === b.length && timingSafeEqual(a, b);
}

/**
 * Returns the path after the token. Another site can have its own name lead here, or send a form.
 * @param {Request} request @param {number} port @param {string} token
 */
function admit({ url, method, headers: { host, origin } }, port, token) {
  const own = ['127.0.0.1', 'localhost']
    .map((name) => (port === 80 ? name : `${name}:${port}`))
    .find((name) => name === host);
  if (own === undefined) throw new Refusal('forbidden', 'the Host is not this server');
  if (origin === undefined ? method !== 'GET' : origin !== `http://${own}`)
    throw new Refusal('forbidden', 'the Origin is not this server');
  const [, given = '', path = ''] = /^\/([^/?]*)\/([^?]*)/.exec(url) ?? [];
  if (!isToken(given, token))
    throw new Refusal('forbidden', 'wrong token: open the URL that `rondo play` has printed');
  return path;
}

/** @param {boolean} isValid @param {string} message */
function expect(isValid, message) {
  if (!isValid) throw new Refusal('bad-request', message);
}

const tooLarge = () => new Refusal('too-large', `the code is over ${limits.codeBytes} bytes`);

/** A JSON object that has `code`. @param {Request} request */
async function readBody(request) {
  const { 'content-type': type = '', 'content-length': length } = request.headers;
  expect(/^application\/json\s*(;|$)/i.test(type), 'the Content-Type must be application/json');
  expect(length !== undefined, 'the request has no Content-Length');
  if (Number(length) > limits.requestBytes) throw tooLarge();
  const chunks = [];
  for await (const chunk of request) chunks.push(chunk);
  let body;
  try {
    body = JSON.parse(Buffer.concat(chunks).toString());
  } catch (error) {
    expect(false, `the request is no JSON: ${error.message}`);
  }
  expect(typeof body?.code === 'string', 'code must be a string');
  if (Buffer.byteLength(body.code) > limits.codeBytes) throw tooLarge();
  return body;
}

const CHOICES = {
  tool: ['view', 'compare', 'explore'],
  syntax: ['script', 'module', 'typescript', 'html'],
  loop: ['node', 'node10', 'browser'],
};

/** @param {unknown} click */
const isSelector = (click) => typeof click === 'string' && /^[^\0]{1,1000}$/.test(click);

/** @param {Request} request @returns {Promise<RunRequest>} */
async function readRun(request) {
  const body = await readBody(request);
  for (const [name, choices] of Object.entries(CHOICES))
    expect(choices.includes(body[name]), `${name} must be one of ${choices.join(', ')}`);
  for (const name of ['virtualTime', 'asFile'])
    expect(typeof (body[name] ?? false) === 'boolean', `${name} must be true or false`);
  const clicks = body.clicks ?? [];
  expect(
    Array.isArray(clicks) && clicks.length <= limits.clicks && clicks.every(isSelector),
    `clicks must be a list of up to ${limits.clicks} selectors`,
  );
  if (body.syntax === 'html')
    expect(body.tool !== 'compare', 'a page has one loop, so none to compare');
  else expect(clicks.length === 0, 'only a page can be clicked');
  return body;
}

/** @param {Request} request @returns {Promise<SaveRequest>} */
async function readSave(request) {
  const body = await readBody(request);
  expect(typeof body.version === 'string', 'version must be a string');
  return body;
}

module.exports = { admit, readRun, readSave };

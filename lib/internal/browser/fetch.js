'use strict';
// A page's fetch. Its own origin is its folder, as a static server would serve it, and each such
// response comes as a task. Any other request goes to the network.

const { Buffer } = require('buffer');
const fs = require('fs');
const places = require('internal/browser/dom/places');
const { failureOf, requireCount } = require('internal/browser/idl');
const { addTask, cancelTask } = require('internal/browser/tasks');
const { ORIGIN } = require('internal/browser/window');
const api = require('internal/fetch/api');
const { realPath } = require('internal/modules/files');
const { URL } = require('internal/url/url');
const path = require('path');
const { unescape } = require('querystring');

const page = binding('page');
const { args, flags } = binding('startup');

/** Later than a timer with no delay, as in Chromium. */
const RESPONSE_MS = 5;
const MISSING = ['ENOENT', 'ENOTDIR', 'EISDIR', 'ENAMETOOLONG', 'ERR_INVALID_ARG_VALUE'];
/** @type {Record<string, string>} */
const TYPES = {
  '.css': 'text/css',
  '.csv': 'text/csv',
  '.htm': 'text/html',
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.mjs': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain',
  '.wasm': 'application/wasm',
  '.xml': 'text/xml',
};

const isHtml = places.page.file !== undefined;
const hasFile = args.length > 0 && args[0] !== '-' && (flags.eval ?? flags.print) === undefined;
const folder = hasFile ? path.dirname(realPath(path.resolve(args[0]))) : path.resolve();

// By this, undici resolves the relative URL of a Request.
if (isHtml) {
  Object.defineProperty(globalThis, Symbol.for('undici.globalOrigin.1'), {
    value: new URL(ORIGIN),
  });
}

/** The URL on the page's own origin that `text` stands for, if it does. @param {string} text */
function ownUrl(text) {
  const base = isHtml ? require('internal/browser/dom/document').document.baseURI : ORIGIN;
  const url = URL.parse(text, base);
  if (url?.protocol !== 'file:') {
    // A plain script that spells out the origin means the server on port 80.
    return url?.origin === ORIGIN && (isHtml || !URL.canParse(text)) ? url : null;
  }
  const inside = path.relative(folder, unescape(url.pathname)).split('/');
  if (inside[0] === '..') return null;
  return new URL(`/${inside.map(encodeURIComponent).join('/')}${url.search}`, ORIGIN);
}

/** @param {InstanceType<typeof URL>} url */
function readOwn(url) {
  const file = path.join(folder, path.normalize(unescape(url.pathname)));
  try {
    const body = fs.readFileSync(file);
    const type = TYPES[path.extname(file).toLowerCase()] ?? 'application/octet-stream';
    return { body, type, status: 200, statusText: 'OK' };
  } catch (error) {
    if (!MISSING.includes(error.code)) throw new TypeError('Failed to fetch', { cause: error });
    return { body: Buffer.alloc(0), type: 'text/plain', status: 404, statusText: 'Not Found' };
  }
}

/** @param {InstanceType<typeof URL>} url @param {string} method */
function respond(url, method) {
  const { body, type, status, statusText } = readOwn(url);
  const headers = { 'content-type': type, 'content-length': body.length };
  const response = new api.Response(method === 'HEAD' ? null : body, {
    status,
    statusText,
    headers,
  });
  return Object.defineProperties(response, {
    url: { value: url.origin + url.pathname + url.search },
    type: { value: 'basic' },
  });
}

/** @param {InstanceType<typeof URL>} url @param {{ method: string, signal: InstanceType<typeof import('internal/web/abort').AbortSignal> }} request */
const fetchOwn = (url, request) =>
  new Promise((resolve, reject) => {
    const { signal } = request;
    signal.throwIfAborted();
    const id = addTask(
      () => page.expect('fetch', url.pathname + url.search, RESPONSE_MS),
      () => {
        signal.removeEventListener('abort', abort);
        try {
          resolve(respond(url, request.method));
        } catch (error) {
          reject(error);
        }
      },
    );
    function abort() {
      cancelTask(id);
      reject(signal.reason);
    }
    signal.addEventListener('abort', abort);
  });

module.exports = {
  Request: api.Request,

  /** @param {any} input */
  fetch(input, init = undefined) {
    try {
      requireCount(failureOf('Window', 'fetch'), arguments.length);
      const isRequest = input instanceof api.Request;
      const url = ownUrl(isRequest ? input.url : `${input}`);
      if (!url) return api.fetch(input, init);
      return fetchOwn(url, new api.Request(isRequest ? input : url.href, init));
    } catch (error) {
      return Promise.reject(error);
    }
  },
};

'use strict';
// The playground's server. It runs code as its user, so it answers only the page that has its token.

const { Buffer } = require('buffer');
const { createServer } = require('http');
const { clearTimeout, setTimeout } = require('timers');
const { hash } = require('internal/crypto/digest');
const { randomBytes } = require('internal/crypto/random');
const limits = require('internal/play/limits');
const { readOpenFile, saveOpenFile } = require('internal/play/open_file');
const { Refusal } = require('internal/play/refusal');
const { admit, readRun, readSave } = require('internal/play/requests');
const { runCode } = require('internal/play/runs');
const { AbortController } = require('internal/web/abort');

/** @typedef {import('internal/play/requests').Request} Request */
/** @typedef {{ type: string, policy: string, body: string | Uint8Array }} Answer */
/** @typedef {{ writeHead(status: number, headers: object): void, end(body: Answer['body']): void, once(event: 'close', listener: () => void): void }} Response */

const NOTHING = "default-src 'none'; base-uri 'none'; form-action 'none'";
const HEADERS = {
  'Cache-Control': 'no-store',
  'Cross-Origin-Resource-Policy': 'same-origin',
  // Under no-referrer, a browser may give the page's own requests the Origin "null".
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};

/** @param {string} id */
function embedded(id) {
  const bytes = binding('builtins').bytes(id);
  if (bytes === undefined) throw new Error(`the build has left out ${id}`);
  return Buffer.from(bytes).toString();
}

/** Only the scripts that the template was built with may run.
 * @param {string} template @param {string} more @param {Answer['body']} [body] @returns {Answer} */
function html(template, more, body = template) {
  const scripts = [...template.matchAll(/<script>(.*?)<\/script>/gs)];
  const hashes = scripts.map(([, text]) => `'sha256-${hash('sha256', text, 'base64')}'`).join(' ');
  const policy = `${NOTHING}; script-src ${hashes}; style-src 'unsafe-inline'; img-src data:; ${more}`;
  return { type: 'text/html; charset=utf-8', policy, body };
}

/** @param {object} value @returns {Answer} */
const json = (value) => ({
  type: 'application/json',
  policy: `${NOTHING}; frame-ancestors 'none'`,
  body: JSON.stringify(value),
});

class Playground {
  #token = /** @type {InstanceType<typeof Buffer>} */ (randomBytes(24)).toString('hex');
  #port = 0;
  #file;
  #server = createServer((/** @type {Request} */ request, /** @type {Response} */ response) =>
    this.#respond(request, response),
  );
  /** @type {Map<string, Uint8Array>} */
  #pages = new Map();
  #pageCount = 0;
  #runCount = 0;

  /** @param {string | undefined} file its real path */
  constructor(file) {
    this.#file = file;
  }

  /** Gives the URL. @param {number} port */
  async listen(port) {
    await new Promise((resolve, reject) => {
      this.#server.once('error', reject).listen(port, '127.0.0.1', resolve);
    });
    this.#port = this.#server.address().port;
    return `http://127.0.0.1:${this.#port}/${this.#token}/`;
  }

  /** A run stops when its connection closes. */
  close() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  /** @param {Request} request @param {Response} response */
  async #respond(request, response) {
    let status = 200;
    let answer;
    try {
      answer = await this.#answer(request, response);
    } catch (error) {
      const refusal = error instanceof Refusal ? error : new Refusal('failed', error.message);
      status = refusal.status;
      answer = json({ refused: refusal.refused, message: refusal.message });
    }
    const { type, policy, body } = answer;
    response.writeHead(status, {
      ...HEADERS,
      'Content-Type': type,
      'Content-Security-Policy': policy,
    });
    response.end(body);
  }

  /** @param {Request} request @param {Response} response @returns {Promise<Answer>} */
  async #answer(request, response) {
    const path = admit(request, this.#port, this.#token);
    const page = this.#pages.get(path);
    if (page && request.method === 'GET')
      return html(embedded('text:viewer'), "frame-ancestors 'self'", page);
    switch (`${request.method} /${path}`) {
      case 'GET /':
        return html(
          embedded('text:play'),
          "connect-src 'self'; frame-src 'self'; frame-ancestors 'none'",
        );
      case 'GET /session':
        return json(this.#session());
      case 'POST /run':
        return json(await this.#run(request, response));
      case 'POST /save':
        if (this.#file === undefined) throw new Refusal('bad-request', 'no file is open');
        return json(saveOpenFile(this.#file, await readSave(request)));
      default:
        throw new Refusal('not-found', 'there is no such page, or it is no longer kept');
    }
  }

  /** @returns {import('../../../viewer/play/protocol').Session} */
  #session() {
    const { codeBytes, runSeconds, outputBytes } = limits;
    return {
      file: this.#file === undefined ? null : readOpenFile(this.#file),
      lessons: JSON.parse(embedded('text:lessons')),
      limits: { codeBytes, runSeconds, outputBytes },
    };
  }

  /** @param {Request} request @param {Response} response
   * @returns {Promise<import('../../../viewer/play/protocol').RunReply>} */
  async #run(request, response) {
    const stopper = new AbortController();
    response.once('close', () => stopper.abort());
    const wanted = await readRun(request);
    if (this.#runCount >= limits.runsAtOnce)
      throw new Refusal('busy', `${limits.runsAtOnce} runs are going on already`);
    this.#runCount++;
    const giveUp = () => stopper.abort(new Error(`it took over ${limits.requestSeconds} s`));
    const timer = setTimeout(giveUp, limits.requestSeconds * 1000);
    try {
      const { reply, page } = await runCode(wanted, this.#file, stopper.signal);
      return { ...reply, page: page ? this.#keep(page) : null };
    } finally {
      clearTimeout(timer);
      this.#runCount--;
    }
  }

  /** Gives its path. @param {Uint8Array} page */
  #keep(page) {
    const path = `pages/${++this.#pageCount}`;
    this.#pages.set(path, page);
    this.#pages.delete(`pages/${this.#pageCount - limits.keptPages}`);
    return path;
  }
}

module.exports = { Playground };

'use strict';
// An Interface's methods that cut its input into lines and hand them on.

const LINE_BREAK = /\r\n?|[\n\u2028\u2029]/;

/** @type {Record<string, AnyFunction> & ThisType<any>} */
const lineMethods = {
  /** Whether a line feed now is the second half of a break that has been counted. */
  _endsCrlf() {
    const returnAt = this._sawReturnAt;
    this._sawReturnAt = 0;
    return returnAt !== 0 && Date.now() - returnAt <= this.crlfDelay;
  },

  /** Only new text is searched, so a long line costs linear time. @param {unknown} chunk */
  _normalWrite(chunk) {
    if (chunk === undefined) return;
    const text = this._decoder.write(chunk);
    if (text === '') return;
    const fresh = this._endsCrlf() && text[0] === '\n' ? text.slice(1) : text;
    if (fresh.endsWith('\r')) this._sawReturnAt = Date.now();
    const lines = fresh.split(/[\r\u2028\u2029]/.test(fresh) ? LINE_BREAK : '\n');
    lines[0] = this._line_buffer + lines[0];
    this._line_buffer = lines.pop();
    for (const line of lines) this._onLine(line);
  },

  /** Takes the line that was edited on a terminal. */
  _line() {
    const line = this._addHistory();
    this._edits.forgetDrafts();
    this.clearLine();
    this._onLine(line);
  },

  /** @param {string} line */
  _onLine(line) {
    const answer = this._questionCallback;
    if (!answer) return void this.emit('line', line);
    this._dropQuestion();
    answer(line);
  },
};

module.exports = { LINE_BREAK, lineMethods };

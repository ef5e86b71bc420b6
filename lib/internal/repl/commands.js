'use strict';
// The commands that start with a dot.

const fs = require('fs');

/** @typedef {{ help?: string, action: (this: any, argument: string) => void }} Command */

/** Reports what stops the work, and says whether it was done.
 * @param {any} repl @param {string} verb @param {string} file @param {() => void} work */
function withFile(repl, verb, file, work) {
  try {
    if (file === '') throw new Error(`name a file, as in .${verb} session.js`);
    work();
    return true;
  } catch (error) {
    repl.output.write(`Failed to ${verb}: ${error.message}\n`);
    return false;
  }
}

/** @type {Record<string, Command>} */
const commands = {
  break: {
    help: 'Drop the lines of an unfinished input',
    action() {
      this.clearBufferedCommand();
      this.displayPrompt();
    },
  },
  clear: {
    help: 'Break, and reset the context unless it is the global one',
    action() {
      this.clearBufferedCommand();
      if (!this.useGlobal) {
        this.output.write('Clearing context...\n');
        this.resetContext();
      }
      this.displayPrompt();
    },
  },
  exit: {
    help: 'Leave the REPL',
    action() {
      this._waiting.length = 0;
      this.close();
    },
  },
  help: {
    help: 'Print this',
    action() {
      const names = Object.keys(this.commands).sort();
      const width = Math.max(...names.map((name) => name.length)) + 3;
      const rows = names.map((name) => `.${name.padEnd(width)}${this.commands[name].help ?? ''}\n`);
      this.output.write(`${rows.join('')}\nCtrl+C stops the current input, and Ctrl+D leaves.\n`);
      this.displayPrompt();
    },
  },
  load: {
    help: 'Run a file as if it had been typed',
    action(file) {
      let text = '';
      const read = () => (text = fs.readFileSync(file, 'utf8').replace(/^\ufeff?(#!.*)?/, ''));
      if (withFile(this, 'load', file, read)) this._submit(text);
      else this.displayPrompt();
    },
  },
  save: {
    help: 'Write what has been run to a file',
    action(file) {
      const write = () => fs.writeFileSync(file, this.lines.join('\n'));
      if (withFile(this, 'save', file, write)) this.output.write(`Session saved to: ${file}\n`);
      this.displayPrompt();
    },
  },
};

/** It needs the keys of a terminal. @type {Command} */
const editor = {
  help: 'Type several lines, and run them as one',
  action() {
    this.editorMode = true;
    this.output.write('// Entering editor mode (Ctrl+D to finish, Ctrl+C to cancel)\n');
    this.displayPrompt();
  },
};

module.exports = { commands, editor };

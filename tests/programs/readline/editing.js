const { createInterface } = require('readline');
const { PassThrough } = require('stream');

process.env.TERM = 'xterm';
const [UP, DOWN, HOME, UNDO, YANK] = ['\x1b[A', '\x1b[B', '\x01', '\x1f', '\x19'];
const input = new PassThrough();
let screen = '';
const output = Object.assign(new PassThrough(), { columns: 14, write: (text) => (screen += text) });
const completer = (word) => [['print', 'printf'].filter((name) => name.startsWith(word)), word];
const editor = createInterface({ input, output, completer, terminal: true });
editor.prompt();

for (const keys of [
  [...'one two \u4e2d\u6587 x'],
  ['\x17', '\x7f', UNDO],
  [HOME, '\x1bf', '\x0b', HOME, YANK, '\r'],
  [...'p\t\t\r'],
  ['t', UP],
  [DOWN, '\x15', UP],
]) {
  for (const key of keys) input.emit('data', key);
  console.log(JSON.stringify([editor.line, editor.cursor, editor.history, screen]));
  screen = '';
}

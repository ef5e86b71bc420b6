const { emitKeypressEvents } = require('readline');
const { PassThrough } = require('stream');

const input = new PassThrough();
emitKeypressEvents(input, { escapeCodeTimeout: 1 });
input.on('keypress', (text, key) => console.log(JSON.stringify([text, key])));
for (const data of ['Q7\u{1f600}', '\x12\x1bq', '\x1b[1;', '6C', '\x1b[24;3~\x1b[200~', '\x1b']) {
  input.write(data);
}

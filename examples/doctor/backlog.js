// Exports rows without looking at what write() returns, so that they all wait in memory.
//
//   rondo doctor examples/doctor/backlog.js
const fs = require('node:fs');
const os = require('node:os');

function exportRows(out, count) {
  const note = 'x'.repeat(8000);
  for (let id = 0; id < count; id++) {
    out.write(`${id},${note}\n`);
  }
  out.end();
}

exportRows(fs.createWriteStream(os.devNull), 2000);

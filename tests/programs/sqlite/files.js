const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { DatabaseSync, backup } = require('node:sqlite');

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'sqlite-'));
const [file, copy] = ['a.db', 'b.db'].map((name) => path.join(folder, name));

// A database that is left open is closed at the end, so its file has everything.
const program = `globalThis.db = new (require('node:sqlite').DatabaseSync)(process.argv[1]);
  db.exec('PRAGMA journal_mode = WAL; CREATE TABLE t(a); INSERT INTO t VALUES (1)')`;
execFileSync(process.execPath, ['-e', program, file]);
console.log(fs.readdirSync(folder));

const [db, rival] = [new DatabaseSync(file), new DatabaseSync(file, { timeout: 5 })];
db.exec('BEGIN IMMEDIATE');
try {
  rival.exec('DELETE FROM t');
} catch (error) {
  console.log({ ...error });
}
db.exec('COMMIT');

backup(db, copy, { rate: 1, progress: console.log }).then((pages) => {
  console.log(pages, new DatabaseSync(copy).prepare('SELECT * FROM t').all());
  fs.rmSync(folder, { recursive: true });
});

console.log(/^3\.\d+\.\d+$/.test(process.versions.sqlite), sessionStorage instanceof Storage);

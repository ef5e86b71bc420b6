const { DatabaseSync } = require('node:sqlite');

function open() {
  const db = new DatabaseSync(':memory:');
  db.exec(`CREATE TABLE t(a PRIMARY KEY, b); CREATE TABLE u(a, b, c, PRIMARY KEY(c, a));
    INSERT INTO t VALUES (1, 'x'), (2, 'y'), (3, 'z')`);
  return db;
}

function outcomeOf(action) {
  try {
    return action();
  } catch (error) {
    return error.code;
  }
}

// A changeset that is cut applies only if it ends where a change or a table's head does.
const source = open();
const session = source.createSession();
source.exec(`UPDATE t SET b = 1.5 WHERE a = 1; DELETE FROM t WHERE a = 2;
  INSERT INTO t VALUES (4, NULL); INSERT INTO u VALUES ('k', zeroblob(130), 5)`);
for (const bytes of [session.changeset(), session.patchset()]) {
  const target = open();
  const applied = [];
  for (let size = 0; size <= bytes.length; size++) {
    target.exec('BEGIN');
    const outcome = outcomeOf(() => target.applyChangeset(bytes.subarray(0, size)));
    if (outcome !== 'ERR_SQLITE_ERROR') applied.push(`${size}:${outcome}`);
    target.exec('ROLLBACK');
  }
  console.log(bytes.length, applied.join(' '));
}

// A step that is refused loses no rows.
const guarded = open();
const rows = guarded.prepare('SELECT a FROM t').iterate();
let refusal;
rows.next();
guarded.setAuthorizer(() => ((refusal = outcomeOf(() => rows.next())), 0));
guarded.exec('SELECT 1');
console.log(refusal, [...rows].length);

const nested = open();
nested.function('again', () => outcomeOf(() => String(own.next().done)));
const own = nested.prepare('SELECT again() FROM t').iterate();
console.log([...own].map(Object.values).join());

// Nothing is read from a statement that a setter has closed.
const closed = open();
const wide = closed.prepare('SELECT * FROM u');
Object.defineProperty(Array.prototype, 1, {
  configurable: true,
  set() {
    delete Array.prototype[1];
    closed.close();
  },
});
outcomeOf(() => wide.columns());
delete Array.prototype[1];
console.log('survived');

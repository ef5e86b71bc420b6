const { DatabaseSync, constants } = require('node:sqlite');

function show(label, action) {
  try {
    console.log(label, action());
  } catch (error) {
    console.log(label, error.name, error.code, error.message, error.errcode);
  }
}

const db = new DatabaseSync(':memory:');
db.exec('CREATE TABLE t(id INTEGER PRIMARY KEY, v UNIQUE)');
const insert = db.prepare('INSERT INTO t(v) VALUES (?)');
for (const value of [1.5, 7n, 'é\0😀', '', new Uint8Array(0), Buffer.of(1), null, true, '']) {
  show('insert', () => insert.run(value));
}
const every = db.prepare('SELECT v, typeof(v) AS type FROM t');
show('rows', () => every.all());
show('columns', () => every.columns());
show('named', () => db.prepare('SELECT $a, ?, :b').get({ a: 1, ':b': 2 }, 3));
show('unknown', () => db.prepare('SELECT $a').get({ b: 1 }));
show('too many', () => insert.run(1, 2));
show('symbol', () => insert.run(Symbol()));
show('large', () => db.prepare('SELECT ?').get(2n ** 60n));
show('as BigInt', () => db.prepare('SELECT ?', { readBigInts: true }).get(-(2n ** 63n)));
show('arrays', () => db.prepare('SELECT 1, 2', { returnArrays: true }).all());
show('text', () => [insert.run('x') && insert.expandedSQL, insert.sourceSQL]);
show('iterator', () => [...every.iterate().take(2)]);
show('overtaken', () => [every.iterate(), every.get()][0].next());

db.function('twice', (n) => n * 2);
db.function('fails', () => JSON.missing());
db.function('closes', () => db.close());
db.function('nested', () => db.prepare('SELECT twice(4) AS n').get().n);
db.function('again', () => again.get());
const again = db.prepare('SELECT again()');
show('again', () => again.get());
for (const call of ['twice(2)', 'fails()', 'closes()', 'nested()']) {
  show(call, () => db.prepare(`SELECT ${call}`).get());
}
db.aggregate('add_up', { start: 0, step: (sum, n) => sum + n, inverse: (sum, n) => sum - n });
const sums = db.prepare('SELECT add_up(id) OVER (ROWS 1 PRECEDING) AS n FROM t LIMIT 3');
show('window', () => [sums.get(), ...sums.all()]);
show('groups', () => db.prepare('SELECT add_up(id) AS n FROM t GROUP BY id % 2').all());
show('no rows', () => db.prepare('SELECT add_up(id) AS n FROM t WHERE 0').get());

db.setAuthorizer((action, table, column) => (column === 'v' ? constants.SQLITE_IGNORE : 0));
show('hidden', () => every.get());
db.setAuthorizer(() => constants.SQLITE_DENY);
show('denied', () => db.exec('DROP TABLE t'));
db.setAuthorizer(null);

const tags = db.createTagStore(1);
show('tags', () => [tags.get`SELECT ${"'"} AS a`, tags.all`SELECT ${1}, ${2} AS b`, tags.size]);

const other = new DatabaseSync(':memory:');
other.deserialize(db.serialize());
const session = db.createSession();
insert.run('recorded');
const changes = session.changeset();
show('filtered', () => other.applyChangeset(changes, { filter: () => false }));
show('applied', () => [other.applyChangeset(changes), other.applyChangeset(changes)]);
show('conflict', () => other.applyChangeset(changes, { onConflict: (n) => (console.log(n), 0) }));
show('copy', () => other.prepare('SELECT count(*) AS n FROM t').get());
show('extension', () => db.loadExtension('none'));

db.close();
show('closed', () => every.get());
show('closed', () => session.changeset());

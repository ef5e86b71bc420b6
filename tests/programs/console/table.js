console.table([{ a: 1, b: { x: 1, y: 2, z: 3 } }, 'loose', { c: '\u65e5\u672c', a: [1, 2, 3, 4] }]);
console.table({ first: { a: 1, b: 2 }, second: { b: 3 } }, ['b', 'missing']);
console.table(new Map([['key', { a: 1 }]]));
console.table(new Set([1]).values());
console.table([]);
console.table('no table');

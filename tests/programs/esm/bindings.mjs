import unnamed, { count, bump, self, Thing, a, 'odd name' as odd } from './fixtures/values.mjs';
import klass from './fixtures/default-class.mjs';
import expression from './fixtures/default-expression.mjs';
import * as barrel from './fixtures/barrel.mjs';

bump();
console.log(count, { count, a }, self(), self`tag`, new Thing(), odd, { bump: 1 }.bump);
console.log(unnamed.name, klass.name, expression === bump, this, typeof require);
console.log(barrel);

const hidesIt = [
  (count) => count,
  function () {
    if (count === undefined) return 'hoisted';
    // eslint-disable-next-line no-var
    var count;
  },
  (given = count) => {
    const count = 'body';
    return `${given} ${count}`;
  },
  () => {
    try {
      throw 'caught';
    } catch (count) {
      return count;
    }
  },
  () => {
    for (const count of ['loop']) return count;
  },
];
console.log(hidesIt.map((run) => run()));

/* eslint-disable no-import-assign */
for (const write of [() => count++, () => ({ count = 5 } = {}), () => (barrel.count = 1)]) {
  try {
    write();
  } catch (error) {
    console.log(error.name, count);
  }
}

import { written } from './fixtures/written.mjs';

const load = written({
  'counter.mjs': 'export let count = 1; export function bump() { count++; }',
  'main.mjs': `
    import { count, bump } from './counter.mjs';
    import * as all from './counter.mjs';
    console.log(this, eval('count'), eval('bump(), count'), eval('all.count'));
    console.log(((count) => eval('count'))('hidden'), eval('let count = 7; count'));
    console.log(eval('eval("count")'), (0, eval)('typeof count'), eval('typeof toString'));
    try { eval('count = 0'); } catch (error) { console.log(error.name); }
    export const late = await eval('Promise.resolve(count)');`,
});
console.log((await load('main.mjs')).late);

import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { area, type Shape } from './fixtures/shapes.mts';
import { twice } from './fixtures/twice.cts';

const require = createRequire(import.meta.url);
const square: Shape = { side: 3 };
console.log(process.features.typescript, area(square), twice(4), String(twice));
console.log(require('./fixtures/shapes.mts').area === area);
console.log(require('./fixtures/twice.cts').twice === twice);
console.log((await import('./fixtures/detected-module.ts')).kind);
console.log((await import('./fixtures/detected-commonjs.ts')).kind);
require('./fixtures/esm/declared.ts');
console.log(globalThis.declaredKind, Object.keys(require.extensions));

const { wide, where } = require('./fixtures/windows.cts');
console.log(wide, where().match(/(windows\.cts|loading\.mts):\d+:\d+/g));
console.log(where<string>('').match(/loading\.mts:\d+:\d+/g));

console.log(await once(new Worker('./fixtures/worker.mts'), 'message'));
const code = `require('worker_threads').parentPort.postMessage('from a string' as string)`;
console.log(await once(new Worker(code, { eval: true }), 'message'));

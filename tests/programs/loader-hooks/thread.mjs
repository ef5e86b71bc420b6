import { createRequire, register, registerHooks } from 'node:module';
import { MessageChannel, receiveMessageOnPort } from 'node:worker_threads';

const { port1, port2 } = new MessageChannel();
const options = { data: { port: port2, text: 'hello' }, transferList: [port2] };
console.log(register('./fixtures/first.mjs', { parentURL: import.meta.url, ...options }));
console.log(receiveMessageOnPort(port1).message);

// An import blocks, so no callback runs while a hook waits.
setImmediate(() => console.log('immediate'));
console.log((await import('made:a')).default);

register(new URL('./fixtures/second.mjs', import.meta.url));
port1.postMessage('goodbye');
await new Promise((resolve) => setTimeout(resolve, 50));
console.log((await import('made:b')).default);
console.log(import.meta.resolve('made:x'), import.meta.resolve('./absent.js').endsWith('.js'));
console.log(createRequire(import.meta.url)('./fixtures/imports-made.mjs').default);
console.log((await import('./fixtures/undeclared.js')).kind);
await import('./absent.js').catch((error) => console.log(error.code));

registerHooks({
  resolve: (specifier, context, next) => next(specifier.replace('alias:', 'made:')),
});
console.log((await import('alias:e')).default);

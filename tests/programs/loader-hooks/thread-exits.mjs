import { register } from 'node:module';

process.on('exit', (code) => console.log('exit', code));
register('data:text/javascript,export const resolve = () => process.exit(42)');
await import('node:os');
console.log('not reached');

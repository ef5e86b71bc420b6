import { register } from 'node:module';

register('data:text/javascript,export const resolve = () => new Promise(() => {})');
setTimeout(() => console.log('the program goes on'));
await import('node:os');

import { register } from 'node:module';
import hooks from './fixtures/refusals.cjs';

const show = ({ name, code, message }) =>
  console.log('  ', name, code, message.replace(/file:\S*\//, ''));

for (const source of [
  'throw new SyntaxError("at the top")',
  'export function initialize() { throw new URIError("in initialize") }',
  'export const initialize = () => new Promise(() => {})',
]) {
  try {
    register(`data:text/javascript,${source}`);
  } catch (error) {
    show(error);
  }
}
try {
  register('./no-parent.mjs');
} catch (error) {
  show(error);
}

register('./fixtures/refusals.cjs', import.meta.url);
for (const specifier of hooks.specifiers) {
  console.log(specifier);
  await import(specifier).catch(show);
}

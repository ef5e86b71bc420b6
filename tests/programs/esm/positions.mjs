import { bump, count } from './fixtures/values.mjs';
const place = () => /(\d+:\d+)\)?$/.exec(new Error().stack.split('\n')[2])[1];
console.log(bump(), count, place(), import.meta.main, place());
export default console.log(count, place());

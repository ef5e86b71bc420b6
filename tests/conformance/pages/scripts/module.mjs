import { answer } from './shared.mjs';
console.log('external module', answer, document.currentScript);

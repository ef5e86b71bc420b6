import { answer } from './shared.js';
console.log('external module', answer, document.currentScript);

import './fixtures/parent2.mjs';
import './fixtures/parent1.mjs';
console.log('entry');

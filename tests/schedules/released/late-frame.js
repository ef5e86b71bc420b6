/* global requestAnimationFrame */
setTimeout(() => console.log('timer'), 5);
requestAnimationFrame(() => console.log('frame'));

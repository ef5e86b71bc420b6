const start = Date.now();

setTimeout(() => {
  console.log('the 10 ms timer is late:', Date.now() - start >= 100);
}, 10);

while (Date.now() - start < 100);
console.log('busy for 100 ms');

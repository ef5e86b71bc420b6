// An interval whose callback throws is not started again.
process.on('uncaughtException', (error) => console.log('caught', error.message));
setInterval(() => {
  throw new Error('once');
}, 1);

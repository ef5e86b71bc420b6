const first = Promise.reject(1);
const second = Promise.reject(2);
process.on('unhandledRejection', (reason) => {
  console.log('unhandled', reason);
  second.catch(() => {});
  first.catch(() => {});
});
process.on('rejectionHandled', (promise) => console.log('handled', promise === first));

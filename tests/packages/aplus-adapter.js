// The suite handles rejections late, or never, on purpose.
process.on('unhandledRejection', () => {});
process.on('rejectionHandled', () => {});

exports.deferred = () => {
  const deferred = {};
  deferred.promise = new Promise((resolve, reject) => Object.assign(deferred, { resolve, reject }));
  return deferred;
};

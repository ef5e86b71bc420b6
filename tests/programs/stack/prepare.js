const original = Error.prepareStackTrace;
Error.prepareStackTrace = (error, sites) => sites;
function caller() {
  const target = {};
  Error.captureStackTrace(target);
  return target.stack[0];
}
const site = caller();
console.log(site.getFileName() === __filename, site.getLineNumber(), site.getColumnNumber());
console.log(site.getFunctionName(), site.isNative(), site.isEval(), site.isToplevel());

Error.prepareStackTrace = (error) => `${error.message}, ${typeof new Error('inner').stack}`;
console.log(new Error('outer').stack);
Error.prepareStackTrace = (error) => original(error, []);
console.log(new Error('by the default').stack);

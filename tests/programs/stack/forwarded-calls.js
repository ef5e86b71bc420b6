// Packages find their caller by counting frames, so what only passes a call on must have none.
const { call, apply } = Function.prototype;

function callerName() {
  const { prepareStackTrace } = Error;
  Error.prepareStackTrace = (_, sites) => sites;
  const name = new Error().stack[1].getFunctionName();
  Error.prepareStackTrace = prepareStackTrace;
  return { name };
}

const ways = {
  boundCall: () => call.bind(callerName)(null),
  boundApply: () => apply.bind(callerName)(null, []),
  callOfCall: () => call.call(callerName),
  reflectApply: () => Reflect.apply(callerName, null, []),
  reflectApplyOfApply: () => Reflect.apply(apply, callerName, [null, []]),
  reflectConstruct: () => Reflect.construct(callerName, []),
  apply: () => callerName(),
};
for (const way of Object.values(ways)) console.log(way().name);

for (const Type of [Error, TypeError, SyntaxError, URIError]) {
  const error = new Type('text', { cause: 1 });
  console.log(Type.name, Type.length, error.constructor === Type, error instanceof Error);
  console.log(Object.getOwnPropertyNames(error).sort(), Object.getPrototypeOf(Type) === Error);
}
console.log(new AggregateError([1], 'many').errors, Object.keys(Error));

try {
  JSON.parse('{');
} catch (error) {
  console.log(error instanceof SyntaxError, error.constructor === SyntaxError);
}

const error = Object.assign(new Error('text'), { line: 1, stack: 'replaced' });
console.log(Object.keys(error), error.stack, Object.create(error).stack);
console.log(Object.freeze(new Error('frozen')).stack.split('\n')[0]);

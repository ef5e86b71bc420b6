// Mocking libraries replace only what they find to be a plain property.
for (const [owner, key] of [
  [globalThis, 'setTimeout'],
  [globalThis, 'structuredClone'],
  [require('node:util'), 'format'],
  [require('node:child_process'), 'exec'],
]) {
  const { value, ...attributes } = Object.getOwnPropertyDescriptor(owner, key);
  console.log(key, value === owner[key], attributes);
}

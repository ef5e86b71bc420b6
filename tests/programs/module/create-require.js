const { createRequire } = require('module');

for (const location of [__filename, `${__dirname}/`, `file://${encodeURI(__filename)}`]) {
  console.log(createRequire(location).resolve('./create-require') === __filename);
}
console.log(
  require.resolve('./module/create-require', { paths: [`${__dirname}/..`] }) === __filename,
);
console.log(require.resolve.paths('fs'), require.resolve.paths('./a')[0] === __dirname);
try {
  createRequire('relative.js');
} catch (error) {
  console.log(error.code);
}

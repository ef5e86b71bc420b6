const { _readPackage, _stat } = require('node:module');

console.log([__filename, __dirname, `${__dirname}/absent`].map((path) => _stat(path)));
for (const folder of [__dirname, `${__dirname}/../loader-hooks/fixtures/branches`]) {
  const { pjsonPath, ...facts } = _readPackage(folder);
  console.log(pjsonPath.split('/').slice(-2), facts);
}

const fs = require('fs');
const { show, makeFiles } = require('./fixtures/scratch');
makeFiles('f');
fs.symlinkSync('f', 'link');
fs.utimesSync('f', 1.5, new Date(2 ** 41));
const stats = fs.statSync('link');
const big = fs.statSync('f', { bigint: true });
show(
  () => [Object.keys(stats), Object.keys(big), Object.keys(fs.statfsSync('.'))],
  () => [stats.size, stats.mode, stats.atimeMs, stats.mtime, stats instanceof fs.Stats],
  () => [`${big.atimeNs}`, big.atime, big.isFile(), big.ino === BigInt(stats.ino)],
  () => [
    stats.isFile(),
    stats.isDirectory(),
    fs.lstatSync('link').isSymbolicLink(),
    fs.statSync('/dev/null').isCharacterDevice(),
  ],
  () => fs.statSync('f/none', { throwIfNoEntry: false }),
  () => fs.lstatSync('f/none', { throwIfNoEntry: false }),
  () => fs.utimesSync('f', 1713037251.36, new Date(1713037251360)),
  () => [fs.statSync('f').atimeMs, fs.statSync('f').mtimeMs],
);

// Writes generated files and their maps into a folder that is removed at exit.
const fs = require('fs');
const os = require('os');
const path = require('path');

const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'maps-')));
process.on('exit', () => fs.rmSync(folder, { recursive: true }));

function write(name, text) {
  const file = path.join(folder, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
  return file;
}

const comment = (name, value) => `\n//# ${name}=${value}\n`;
const link = (url) => comment('sourceMappingURL', url);
const inline = (map) => link(`data:application/json;base64,${btoa(JSON.stringify(map))}`);

/** Exports a function that makes an error at column 26. */
const CODE = 'module.exports = (0, () =>new Error());';
/** Puts that at line 5, column 3. */
const mapTo = (source, more) => ({
  version: 3,
  sources: [source],
  names: [],
  mappings: 'AAAA,0BAIE',
  ...more,
});

const show = (...values) =>
  console.log(
    require('util')
      .format(...values)
      .replaceAll(folder, ''),
  );
const topOf = (error) => error.stack.split('\n')[1].trim();

module.exports = { CODE, comment, inline, link, mapTo, show, topOf, write };

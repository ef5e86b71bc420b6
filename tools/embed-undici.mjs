// Edits that spare each fetch some work in undici, and change nothing that a program can see.
// Each must fit exactly once, so a version of the package that has changed there fails the build.
import fs from 'node:fs';

/** By file: the text to find, and what takes its place. `$&` stands for what was found. */
const EDITS = {
  'lib/web/fetch/index.js': [
    // These two filters hide nothing, so the response needs only its type, and no Proxy.
    ...['basic', 'cors'].map((type) => [
      `response = filterResponse(response, '${type}')`,
      `response.type = '${type}'`,
    ]),
    ['? response : response.internalResponse', '$& ?? response'],
  ],
  'lib/web/fetch/request.js': [
    // makeRequest copies every field anyway, so the spread copies forty of them twice.
    ['makeRequest({ ...request, body: null })', 'makeRequest(request); newRequest.body = null'],
  ],
  'lib/web/webidl/index.js': [
    // Of a dictionary that is left out, only the required members and the defaults matter.
    [
      'return (dictionary, prefix, argument) => {',
      'const unasked = converters.filter((it) => it.required || it.defaultValue !== undefined); $&',
    ],
    ['options of converters', 'options of dictionary == null ? unasked : converters'],
  ],
};

function edited(file, text) {
  for (const [found, replacement] of EDITS[file]) {
    const count = text.split(found).length - 1;
    if (count !== 1) throw new Error(`undici's ${file} has "${found}" ${count} times, not once`);
    text = text.replace(found, replacement);
  }
  return text;
}

export function adaptUndici(build) {
  for (const file of Object.keys(EDITS)) {
    build.onLoad({ filter: new RegExp(`/undici/${file}$`) }, ({ path }) => ({
      contents: edited(file, fs.readFileSync(path, 'utf8')),
    }));
  }
}

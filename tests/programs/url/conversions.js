const { resolveObjectURL } = require('buffer');
const url = require('url');

function show(act) {
  try {
    console.log(act());
  } catch (error) {
    console.log(error.code, error.message);
  }
}
const windows = { windows: true };
for (const path of ['/a/../b/', '/%#?\\\n ~[\u00e9]']) show(() => url.pathToFileURL(path).href);
for (const path of ['C:\\a b\\', '\\\\host\\share\\a'])
  show(() => url.pathToFileURL(path, windows).href);
for (const href of ['file:///c:/a%20b', 'file://host/a', 'file:///a%2Fb', 'http://a/', 1]) {
  show(() => url.fileURLToPath(href));
  show(() => url.fileURLToPath(href, windows));
}
show(() => url.fileURLToPathBuffer('file:///%FF%'));

const full = new URL('http://a%20:b@xn--bcher-kva.example:81/p?q#h');
show(() => url.urlToHttpOptions(full));
show(() => url.format(full, { auth: false, search: false, fragment: false, unicode: true }));
show(() => ['B\u00dccher.example', 'a b'].map((name) => url.domainToASCII(name)));
show(() => url.domainToUnicode('xn--bcher-kva.example'));

const id = URL.createObjectURL(new Blob(['abc']));
show(() => resolveObjectURL(id).size);
URL.revokeObjectURL(id);
show(() => resolveObjectURL(id));

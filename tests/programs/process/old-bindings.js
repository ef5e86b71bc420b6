process.noDeprecation = true;
const names = Object.keys(process.binding('natives'));
console.log(['fs', 'path', 'fs/promises', 'left-pad'].map((name) => names.includes(name)));
console.log(process.binding('constants').fs.O_RDWR, process.binding('constants').os.errno.ENOENT);
console.log(process.binding('util').isDate(new Date()));
console.log(process.binding('buffer').kMaxLength === require('buffer').kMaxLength);

// Lines keep their order as the console changes from the descriptor to the stream.
console.log('direct');
const { write } = process.stdout;
process.stdout.write = (text) => write.call(process.stdout, text.toUpperCase());
console.log('patched');
process.stdout.write = write;
console.log('restored');

const { createInterface } = require('readline/promises');
const { PassThrough } = require('stream');

async function main() {
  const input = new PassThrough();
  const editor = createInterface({ input, output: process.stdout, terminal: false });
  const name = editor.question('name? ');
  input.write('Ada\n');
  console.log(await name);

  const controller = new AbortController();
  const abandoned = editor.question('age? ', { signal: controller.signal });
  controller.abort('bored');
  await abandoned.catch((error) => console.log(error.name, error.cause, editor.getPrompt()));

  editor.close();
  await editor.question('more? ').catch((error) => console.log(error.code));
}
main();

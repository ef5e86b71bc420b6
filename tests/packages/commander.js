const { program } = require('commander');

program
  .name('words')
  .command('split')
  .description('split a text')
  .argument('<text>')
  .option('-s, --separator <character>', 'what stands between the parts', ',')
  .action((text, { separator }) => console.log(text.split(separator)));
program.parse();

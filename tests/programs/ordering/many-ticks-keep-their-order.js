let expected = 0;
const check = (index, ...rest) => {
  if (index !== expected++ || rest.length > 0) console.log('out of order', index);
};
process.nextTick(() => {
  for (let i = 0; i < 100000; i++) process.nextTick(check, i);
});
process.on('exit', () => console.log(expected));

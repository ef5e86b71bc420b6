async function main() {
  const source = Buffer.from('cd');
  const blob = new Blob(['ab', source, new Blob(['\xe9']), 1], { type: 'Text/Plain' });
  source.fill(0);
  (await blob.bytes()).fill(0);
  console.log(blob, `${blob}`, await blob.text(), await blob.slice(1, -3).bytes());
  console.log((await blob.arrayBuffer()).byteLength, blob.slice(5, 2, 'a/b'));
  console.log(new File([blob], 'a.txt', { lastModified: 5 }));
}
main();

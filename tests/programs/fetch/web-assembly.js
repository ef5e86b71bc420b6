// With nothing else to wait for, the program still sees each compile end, and then exits.
const empty = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);

(async () => {
  const compiled = await WebAssembly.compile(empty);
  console.log(compiled instanceof WebAssembly.Module);
  console.log((await WebAssembly.instantiate(compiled)) instanceof WebAssembly.Instance);
  await WebAssembly.compile(Uint8Array.of(1)).catch((error) => console.log(error.name));
  const served = new Response(empty, { headers: { 'content-type': 'application/wasm' } });
  console.log(Object.keys(await WebAssembly.instantiateStreaming(served)).sort());
  await WebAssembly.compileStreaming(new Response(empty)).catch((error) =>
    console.log(error.message),
  );
})();

// The classes work with no network.
(async () => {
  console.log([fetch, Headers, Request, Response, FormData, WebSocket].map((each) => each.name));
  console.log(
    new Headers([
      ['A', '1'],
      ['a', '2'],
    ]),
  );
  const response = Response.json({ a: 1 }, { status: 201 });
  console.log(
    await response.clone().text(),
    await response.json(),
    response.bodyUsed,
    response.status,
  );
  await response.text().catch((error) => console.log(error.name));
  const request = new Request('http://localhost/', {
    method: 'POST',
    body: new URLSearchParams('a=1'),
  });
  console.log([...(await request.formData())]);
  console.log(await (await fetch('data:text/plain;base64,aGk=')).text());
  console.log(await (await fetch(URL.createObjectURL(new Blob(['blob'])))).text());
  console.log(
    navigator.userAgent,
    navigator.hardwareConcurrency > 0,
    navigator instanceof Navigator,
  );
})();

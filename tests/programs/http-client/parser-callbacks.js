const { HTTPParser, methods } = require('_http_common');

function parse(kind, pieces) {
  const parser = new HTTPParser();
  parser.initialize(kind, {});
  parser[HTTPParser.kOnMessageBegin] = () => console.log('begin');
  parser[HTTPParser.kOnHeadersComplete] = (major, minor, headers, method, ...rest) => {
    console.log('head', major, minor, headers, methods[method], ...rest);
  };
  parser[HTTPParser.kOnBody] = (chunk) => console.log('body', String(chunk));
  parser[HTTPParser.kOnHeaders] = (trailers) => console.log('trailers', trailers);
  parser[HTTPParser.kOnMessageComplete] = () => console.log('complete');
  for (const piece of pieces) {
    const result = parser.execute(Buffer.from(piece));
    console.log(result.code ?? result);
  }
  return parser;
}

parse(HTTPParser.REQUEST, [
  'PUT /notes HTTP/1.1\r\nHost: here\r\nTransfer-',
  'Encoding: chunked\r\n\r\n2\r\nhi\r\n0\r\nSum: 1\r\n\r\n',
]).free();
console.log(parse(HTTPParser.RESPONSE, ['HTTP/1.0 404 Gone\r\nA: b\r\n\r\nto the end']).finish());
parse(HTTPParser.REQUEST, ['PUT / HTTP/1.1\r\nbad name: 1\r\n\r\n']);

import stream, { compose, pipeline } from 'node:stream';

console.log(stream.pipeline === pipeline);

const mock = () => {};
stream.compose = mock;
console.log(typeof compose, compose === mock, stream.compose === mock);

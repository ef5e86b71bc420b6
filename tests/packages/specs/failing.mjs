import { expect } from 'chai';

describe('failing', () => {
  it('differs', () => expect({ count: 1 }).to.deep.equal({ count: 2 }));
  it('reads from null', () => JSON.parse('null').x);
  it('throws later', (_done) => {
    setImmediate(() => {
      throw new RangeError('too late');
    });
  });
  it('never ends', (_done) => {}).timeout(5);
});

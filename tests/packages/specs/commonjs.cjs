const { expect } = require('chai');

describe('CommonJS', () => {
  let list;
  beforeEach(() => (list = [1, { two: 2 }]));

  it('compares deeply', () => expect(list).to.deep.equal([1, { two: 2 }]));
  it('calls back', (done) => void setTimeout(done, 1));
  it('is pending');
});

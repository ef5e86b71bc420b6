import { readFile } from 'node:fs/promises';
import { assert, expect } from 'chai';

const source = await readFile(new URL(import.meta.url), 'utf8');

describe('ES module', () => {
  it('awaits at the top level', () => expect(source).to.include('chai'));
  it('sees a throw', () => assert.throws(() => JSON.parse('{'), SyntaxError));
});

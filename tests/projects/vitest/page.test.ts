// @vitest-environment jsdom
import { expect, test } from 'vitest';

test('has a document', () => {
  document.body.innerHTML = '<button>Press</button>';
  const button = document.querySelector('button')!;
  button.addEventListener('click', () => (button.textContent = 'Pressed'));
  button.click();
  expect(document.body.textContent).toBe('Pressed');
});

import { expect, test, vi } from 'vitest';
import { Tone, greet } from './greeting';

vi.mock('./clock', () => ({ now: () => 7 }));

test('runs on rondo', () => {
  expect(process.versions.rondo).toBeDefined();
});

test('mocks a module and the timers', async () => {
  vi.useFakeTimers();
  const greeting = greet('you', process.env.BREAK ? Tone.Plain : Tone.Loud);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(await greeting).toBe('Hello, you! It is 7.');
});

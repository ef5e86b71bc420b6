const { greet } = require('./greeting');

jest.mock('./clock', () => ({ now: () => 7 }));

test('mocks a module and the timers', async () => {
  jest.useFakeTimers();
  const greeting = greet(process.env.BREAK ? 'me' : 'you');
  await jest.advanceTimersByTimeAsync(60_000);
  expect(await greeting).toBe('Hello, you! It is 7.');
});

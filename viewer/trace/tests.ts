// Pairs each test's beginning with its end.
import type { EventOf } from './events';
import type { Actor, Test } from './recording';
import { countBy } from './search';

export class TestFinder {
  private readonly all: { test: Test; actor: Actor; isOver: boolean }[] = [];
  /** Cases may run at once, and even share a name. */
  private readonly running = new Map<string, TestFinder['all']>();

  read({ moment, file, name, outcome }: EventOf<'test'>, actor: Actor, step: number) {
    const key = JSON.stringify([actor.id, file, name]);
    const namesakes = this.running.get(key) ?? [];
    this.running.set(key, namesakes);
    const isEnd = moment === 'ends' || moment === 'file-ends';
    // A test that is skipped may have no beginning.
    if (!isEnd || namesakes.length === 0) {
      const test: Test = { file, name, outcome: 'unfinished', step, endStep: step };
      this.all.push({ test, actor, isOver: false });
      namesakes.push(this.all.at(-1)!);
    }
    if (!isEnd) return;
    const entry = namesakes.shift()!;
    entry.isOver = true;
    entry.test.endStep = step;
    entry.test.outcome = outcome ?? 'unfinished';
  }

  /** Also gives each actor its own. */
  finish() {
    const shown = this.all.filter(
      ({ test }) => test.name !== undefined || test.outcome === 'failed',
    );
    for (const { test, actor, isOver } of shown) {
      if (!isOver) test.endStep = actor.steps.at(-1)!;
      actor.tests.push(test);
    }
    return shown.map(({ test }) => test);
  }
}

/** The latest test that the actor has begun, unless it is over. */
export function testAt({ tests }: Actor, step: number) {
  const test: Test | undefined = tests[countBy(tests, step) - 1];
  return test?.endStep >= step ? test : undefined;
}

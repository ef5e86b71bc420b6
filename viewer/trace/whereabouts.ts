// Follows each item through the waiting lists and the queues while a trace is read.
import { Lane, NEVER, type Stay } from './lane';
import { type Item, type Wait, WAITS } from './recording';

function waitOf({ is, kind, work, queue }: Item): Wait {
  if (is === 'microtask') return 'promises';
  if (is === 'task')
    return queue === 'frames' || queue === 'idle' || /frame|idle/.test(kind) ? 'frames' : 'timers';
  // A request that never finished has no record of its work. Those of the pool are named like fs.stat.
  return is === 'request' && (work || (!queue && kind.includes('.'))) ? 'pool' : 'io';
}

export class Whereabouts {
  private readonly queued = new Map<string, Stay[]>();
  private readonly waiting: Stay[] = [];
  private readonly inQueue = new Map<Item, Stay>();
  private readonly inWait = new Map<Item, Stay>();

  wait(item: Item, step: number) {
    if (this.inWait.has(item)) return;
    const stay = { item, step, until: NEVER };
    this.waiting.push(stay);
    this.inWait.set(item, stay);
  }

  enqueue(item: Item, queue: string, step: number) {
    // A handle stays open while its callback is queued.
    if (item.is !== 'handle') this.close(this.inWait, item, step);
    this.close(this.inQueue, item, step);
    const stay = { item, step, until: NEVER };
    if (!this.queued.get(queue)?.push(stay)) this.queued.set(queue, [stay]);
    this.inQueue.set(item, stay);
  }

  dequeue(item: Item, step: number) {
    this.close(this.inQueue, item, step);
  }

  end(item: Item, step: number) {
    this.close(this.inQueue, item, step);
    this.close(this.inWait, item, step);
  }

  private close(stays: Map<Item, Stay>, item: Item, step: number) {
    const stay = stays.get(item);
    if (!stay) return;
    stay.until = step;
    stays.delete(item);
  }

  lanes() {
    const seen = this.waiting.filter((stay) => stay.until > stay.step);
    const laneOf = (wait: Wait) => new Lane(seen.filter((stay) => waitOf(stay.item) === wait));
    return {
      queues: new Map([...this.queued].map(([name, stays]) => [name, new Lane(stays)])),
      waits: Object.fromEntries(WAITS.map((wait) => [wait, laneOf(wait)])) as Record<Wait, Lane>,
    };
  }
}

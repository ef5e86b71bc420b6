// Follows each item through the waiting lists and the queues while a trace is read.
import { Lane, NEVER, type Stay } from './lane';
import { type Item, type Wait, WAITS } from './recording';

/** Tasks that wait for a delay which the program chose. A page's others wait for the user, the network or a frame. */
const TIMED = new Set<Item['kind']>(['timer', 'postTask', 'signal timeout']);

function waitOf({ is, kind, pool, work }: Item): Wait {
  if (is === 'microtask') return 'promises';
  if (is === 'task') return TIMED.has(kind) ? 'timers' : 'events';
  return pool || work ? 'pool' : 'io';
}

export interface TrackedItem extends Item {
  inQueue: Stay | undefined;
  inWait: Stay | undefined;
}

export function leave(item: TrackedItem, where: 'inQueue' | 'inWait', step: number) {
  if (item[where]) item[where].until = step;
  item[where] = undefined;
}

export class Whereabouts {
  private readonly queued = new Map<string, Stay[]>();
  private readonly waiting: Stay[] = [];

  wait(item: TrackedItem, step: number) {
    if (item.inWait) return;
    item.inWait = { item, step, until: NEVER };
    this.waiting.push(item.inWait);
  }

  enqueue(item: TrackedItem, queue: string, step: number) {
    // A handle stays open while its callback is queued.
    if (item.is !== 'handle') leave(item, 'inWait', step);
    leave(item, 'inQueue', step);
    item.inQueue = { item, step, until: NEVER };
    if (!this.queued.has(queue)) this.queued.set(queue, []);
    this.queued.get(queue)!.push(item.inQueue);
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

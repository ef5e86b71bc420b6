import type { Item } from './recording';
import { countBy, countUpTo } from './search';

/** An item is in a lane from `step` on, and gone at `until`. */
export interface Stay {
  item: Item;
  step: number;
  until: number;
}

/** Above every step, and still a small integer to the engine. */
export const NEVER = 2 ** 30 - 1;

const BLOCK_SIZE = 256;

/**
 * All that a queue or a waiting list ever held. It answers for any step from an index, so playing
 * keeps no state, and a step back or a jump costs what a step forward does.
 */
export class Lane {
  private readonly leavings: number[];
  /** For each block of stays, the step by which all of them are over. */
  private readonly blockEnds: number[] = [];

  /** `stays` are in order of entry. */
  constructor(private readonly stays: Stay[]) {
    this.leavings = Array.from(Int32Array.from(stays.map((stay) => stay.until)).sort());
    stays.forEach((stay, index) => {
      const block = Math.floor(index / BLOCK_SIZE);
      this.blockEnds[block] = Math.max(this.blockEnds[block] ?? 0, stay.until);
    });
  }

  get isUsed() {
    return this.stays.length > 0;
  }

  sizeAt(step: number) {
    return countBy(this.stays, step) - countUpTo(this.leavings, step, (until) => until);
  }

  /** Its first entries at that step. */
  headAt(step: number, limit: number) {
    const head: Stay[] = [];
    const entered = countBy(this.stays, step);
    for (let index = 0; index < entered && head.length < limit; index++) {
      const isBlockOver = index % BLOCK_SIZE === 0 && this.blockEnds[index / BLOCK_SIZE] <= step;
      if (isBlockOver) index += BLOCK_SIZE - 1;
      else if (this.stays[index].until > step) head.push(this.stays[index]);
    }
    return head;
  }
}

// Joins each message to its sender, and each actor to the step that started it.
import type { Arrow, Recording } from './recording';
import { countBy } from './search';

export class ArrowFinder {
  private readonly starts: Arrow[] = [];
  private readonly sendings = new Map<number, number>();
  private readonly receipts: { message: number; to: number }[] = [];

  start(from: number, to: number) {
    this.starts.push({ kind: 'start', from, to });
  }

  send(message: number, step: number) {
    this.sendings.set(message, step);
  }

  receive(message: number, step: number) {
    this.receipts.push({ message, to: step });
  }

  finish() {
    const messages = this.receipts.flatMap(({ message, to }): Arrow[] => {
      const from = this.sendings.get(message);
      return from === undefined ? [] : [{ kind: 'message', from, to }];
    });
    const arrows = [...this.starts, ...messages].sort((one, other) => one.to - other.to);
    const arrowsAt = new Map<number, Arrow[]>();
    for (const arrow of arrows) {
      for (const step of [arrow.from, arrow.to]) {
        if (!arrowsAt.has(step)) arrowsAt.set(step, []);
        arrowsAt.get(step)!.push(arrow);
      }
    }
    return { arrows, arrowsAt };
  }
}

/** Those that begin or end at a step, or else that of the message which its callback is handling. */
export function arrowsOf({ arrowsAt, steps }: Recording, step: number) {
  const receipts = steps[step].callback?.receipts ?? [];
  const receipt = receipts[Math.max(countBy(receipts, step) - 1, 0)];
  return arrowsAt.get(step) ?? arrowsAt.get(receipt?.step)?.slice(0, 1) ?? [];
}

export const farEnd = ({ from, to }: Arrow, step: number) => (step === from ? to : from);

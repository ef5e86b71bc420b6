// Moves entries between panels. After each step it compares where every entry is with where it was.
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { View } from './panels/panel';

interface Sighting {
  item: string;
  box: DOMRect;
}

const EASING = 'cubic-bezier(0.3, 0, 0.2, 1)';
const prefersStillness = matchMedia('(prefers-reduced-motion: reduce)');

function sight(player: HTMLElement) {
  const sightings = new Map<HTMLElement, Sighting>();
  for (const entry of player.querySelectorAll<HTMLElement>('[data-item]')) {
    const box = entry.getBoundingClientRect();
    const list = entry.closest('ol')?.getBoundingClientRect() ?? box;
    const isInSight = box.width > 0 && box.left < list.right && box.top < list.bottom;
    if (isInSight) sightings.set(entry, { item: entry.dataset.item!, box });
  }
  return sightings;
}

const shift = (from: DOMRect, to: DOMRect) => `${from.left - to.left}px ${from.top - to.top}px`;

/** Lists clip what they hold, so it is a copy that travels, above the page. */
function animateCopy(
  entry: HTMLElement,
  box: DOMRect,
  frames: PropertyIndexedKeyframes,
  duration: number,
) {
  const copy = entry.cloneNode(true) as HTMLElement;
  copy.classList.add('in-flight');
  copy.inert = true;
  Object.assign(copy.style, {
    left: `${box.left}px`,
    top: `${box.top}px`,
    width: `${box.width}px`,
  });
  document.body.append(copy);
  const animation = copy.animate(frames, { duration, easing: EASING });
  const remove = () => copy.remove();
  animation.finished.then(remove, remove);
  return animation;
}

function animate(
  player: HTMLElement,
  before: Map<HTMLElement, Sighting>,
  after: Map<HTMLElement, Sighting>,
  duration: number,
) {
  const animations: Animation[] = [];
  const origins = new Map([...before.values()].map(({ item, box }) => [item, box]));
  // A handle is in two places at once, and it is the one that it has left that counts.
  for (const [entry, { item, box }] of before) if (!entry.isConnected) origins.set(item, box);
  const statement = player.querySelector('.caret')?.getBoundingClientRect();

  const arrived = new Set<string>();
  for (const [entry, { item, box }] of after) {
    const was = before.get(entry)?.box;
    if (was) {
      if (was.left === box.left && was.top === box.top) continue;
      animations.push(
        entry.animate({ translate: [shift(was, box), '0 0'] }, { duration, easing: EASING }),
      );
      continue;
    }
    arrived.add(item);
    const from = origins.get(item) ?? (entry.closest('ol') ? statement : undefined);
    animations.push(entry.animate({ opacity: [0, from ? 0 : 1] }, duration));
    if (from)
      animations.push(animateCopy(entry, box, { translate: [shift(from, box), '0 0'] }, duration));
  }
  for (const [entry, { item, box }] of before) {
    if (entry.isConnected || arrived.has(item)) continue;
    animations.push(animateCopy(entry, box, { opacity: [1, 0], scale: [1, 0.8] }, duration / 2));
  }
  return animations;
}

/** Returns the ref for the player's element. Only single steps within an actor are animated. */
export function useMotion({ step, actor }: View, duration: number) {
  const player = useRef<HTMLElement>(null);
  const last = useRef({ step, actor, sightings: new Map<HTMLElement, Sighting>() });
  useLayoutEffect(() => {
    if (prefersStillness.matches) return;
    const before = last.current;
    const sightings = sight(player.current!);
    last.current = { step, actor, sightings };
    if (Math.abs(step - before.step) !== 1 || actor !== before.actor || duration === 0) return;
    const animations = animate(player.current!, before.sightings, sightings, duration);
    return () => animations.forEach((animation) => animation.cancel());
  }, [step]);
  return player;
}

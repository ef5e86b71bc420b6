// The player in the playground's frame: it takes that page's look, and hands back its keys.
import { useLayoutEffect } from 'preact/hooks';
import type { Link } from './link';

export type Appearance = Pick<Link, 'theme' | 'language'>;

/** What the player asks of the playground. */
export type Wish = 'run' | 'edit';

const ask = (wish: Wish) => parent.postMessage(wish, '*');

export const isRunKey = (event: KeyboardEvent) =>
  event.key === 'Enter' && (event.ctrlKey || event.metaKey) && !event.isComposing;

export function useFrame(adopt: (appearance: Appearance) => void) {
  useLayoutEffect(() => {
    if (parent === window) return;
    document.documentElement.classList.add('framed');
    addEventListener('message', ({ source, data }) => {
      if (source !== parent || !['en', 'ja'].includes(data?.language)) return;
      adopt({ theme: data.theme, language: data.language });
    });
    addEventListener('keydown', (event) => {
      if (isRunKey(event) && !event.repeat) ask('run');
      if (event.key === 'Escape' && !document.querySelector('dialog[open]')) ask('edit');
    });
  }, []);
}

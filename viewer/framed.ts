// The player in the playground's frame: it takes that page's look, and hands back the key that runs.
import { useLayoutEffect } from 'preact/hooks';
import type { Link } from './link';

export type Appearance = Pick<Link, 'theme' | 'language'>;

export const RUN_AGAIN = 'run-again';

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
      if (isRunKey(event) && !event.repeat) parent.postMessage(RUN_AGAIN, '*');
    });
  }, []);
}

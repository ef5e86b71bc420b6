// What outlives a reload. Each value has a key of its own, so tabs on different sheets lose nothing.
import { useState } from 'preact/hooks';

/** `sessionStorage` is one tab's. A browser may forbid even looking at either. */
type Area = 'localStorage' | 'sessionStorage';

const PREFIX = 'rondo-play:';

export function recall<T>(key: string, area: Area = 'localStorage'): T | undefined {
  try {
    return JSON.parse(window[area].getItem(PREFIX + key) ?? 'null') ?? undefined;
  } catch {
    return undefined;
  }
}

/** Forgets the key if the value is undefined. Returns whether the browser obeyed. */
export function keep(key: string, value: unknown, area: Area = 'localStorage') {
  try {
    if (value === undefined) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function useKept<T>(key: string, initial: T, area?: Area) {
  const [value, setValue] = useState(() => recall<T>(key, area) ?? initial);
  const change = (next: T) => {
    keep(key, next, area);
    setValue(next);
  };
  return [value, change] as const;
}

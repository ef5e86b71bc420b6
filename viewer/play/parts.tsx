import type { ComponentChildren } from 'preact';

export const MODIFIER = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';

/** Outlines on a grid of 24. */
const ICONS = {
  run: 'M8 5v14l11-7z',
  previous: 'M15 5l-7 7 7 7',
  next: 'M9 5l7 7-7 7',
  close: 'M6 6l12 12M18 6L6 18',
  list: 'M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5',
  widen: 'M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5',
  theme: 'M20 14A8.2 8.2 0 1 1 10 4a6.6 6.6 0 0 0 10 10z',
};

export function Icon({ name }: { name: keyof typeof ICONS }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden>
      <path d={ICONS[name]} />
    </svg>
  );
}

interface ButtonProps {
  icon: keyof typeof ICONS;
  label: string;
  disabled?: boolean;
  onClick: () => void;
}

export function IconButton({ icon, label, ...rest }: ButtonProps) {
  return (
    <button class="command" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}

/** Sentences with code between backticks. */
export function Prose({ text }: { text: string }) {
  return <p>{text.split('`').map((part, index) => (index % 2 ? <code>{part}</code> : part))}</p>;
}

export function Notice({ text, children }: { text: string; children?: ComponentChildren }) {
  return (
    <div class="notice" data-hue="alarm" role="alert">
      <p>{text}</p>
      {children}
    </div>
  );
}

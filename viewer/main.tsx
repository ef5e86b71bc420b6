import { render } from 'preact';

const traces = document.querySelectorAll<HTMLElement>('script[type="application/x-rondo-trace"]');
render(
  [...traces].map((trace) => <pre aria-label={trace.dataset.label}>{trace.textContent}</pre>),
  document.getElementById('player')!,
);

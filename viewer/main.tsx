import { render } from 'preact';
import { App } from './app';
import { readTrace } from './trace/reader';

const blocks = document.querySelectorAll<HTMLScriptElement>(
  'script[type="application/x-rondo-trace"]',
);
const traces = [...blocks].map(({ dataset, text }) => ({
  label: dataset.label ?? '',
  content: readTrace(text),
}));

document.title = [...traces.map(({ label }) => label), 'rondo'].filter(Boolean).join(' · ');
render(<App traces={traces} />, document.getElementById('player')!);

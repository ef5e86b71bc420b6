import { render } from 'preact';
import { App } from './app';
import { readLink } from './link';
import { treePartings } from './trace/partings';
import { readTrace } from './trace/reader';

const blocks = document.querySelectorAll<HTMLScriptElement>(
  'script[type="application/x-rondo-trace"]',
);
const traces = [...blocks].map(({ dataset, text }) => ({
  label: dataset.label ?? '',
  recording: readTrace(text),
}));
// rondo has found where the first actors part, or the output. Each parting is an event's number in each trace.
const stops: { other: number; events: number[] }[] = JSON.parse(
  document.getElementById('partings')?.textContent ?? '[]',
);
const found = stops.map(({ other, events }) => ({
  other,
  steps: events.map((event, player) => traces[player].recording.stepOfEvent[event]),
}));
const partings = treePartings(traces.map(({ recording }) => recording)) ?? found;

// Set before the first layout, or the page would fade in from the other theme.
document.documentElement.style.colorScheme = readLink([]).theme ?? '';
render(<App traces={traces} partings={partings} />, document.getElementById('player')!);

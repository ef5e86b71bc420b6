// The page that `rondo doctor -o report.html` writes.
import { render } from 'preact';
import { count, megabytes, printable } from '../words/format';
import { picture, report } from './data';
import { Findings } from './findings';
import { Flame } from './flame';
import { History } from './history';
import { Row, Section } from './parts';
import { Waterfall } from './waterfall';
import { ending, percent, time, timedMentionName, verdict } from './words';

const title = printable(picture.title);

function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme
    ? style.colorScheme === 'dark'
    : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = isDark ? 'light' : 'dark';
}

function Summary() {
  const { phases, utilization, delay, turns, callbacks, memory, slowest } = report.summary;
  const list = (times: Record<string, number>) =>
    Object.entries(times)
      .filter(([, ms]) => ms > 0)
      .map(([name, ms]) => `${name} ${time(ms)}`)
      .join(', ');
  return (
    <Section id="summary" title="Summary">
      <dl>
        <Row label="phases" values={[list(phases)]} />
        <Row label="utilisation" values={[percent(utilization)]} />
        {delay.max > 0 && <Row label="loop delay" values={[list(delay)]} />}
        <Row label="turns" values={[count(turns)]} />
        <Row label="callbacks" values={[count(callbacks)]} />
        <Row label="memory" values={[megabytes(memory)]} />
        <Row label="slowest" values={slowest.map(timedMentionName)} />
      </dl>
    </Section>
  );
}

function Page() {
  return (
    <>
      <header class="bar">
        <h1>rondo doctor</h1>
        <code>{title}</code>
        <button class="command" onClick={switchTheme}>
          Theme
        </button>
      </header>
      <div class="verdict" data-hue={report.findings.length > 0 ? 'alarm' : 'passed'}>
        <p>
          <b>{verdict(report)}.</b> {ending(report)}
        </p>
        {report.uncovered?.map(({ message }, index) => (
          <p key={index}>{printable(message)}</p>
        ))}
      </div>
      <Findings />
      <History />
      <Flame />
      <Waterfall />
      <Summary />
    </>
  );
}

document.title = [title, 'rondo doctor'].filter(Boolean).join(' · ');
render(<Page />, document.getElementById('report')!);

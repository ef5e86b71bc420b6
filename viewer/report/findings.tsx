import { printable } from '../words/format';
import { picture, report, type Finding } from './data';
import { Lines, Row, Section } from './parts';
import { mentionName, placeName, time, timedMentionName } from './words';

const MOST_ROWS = 8;
const INNER_ROWS = 3;

const firstOf = (rows: string[]) =>
  rows.length > MOST_ROWS
    ? [...rows.slice(0, MOST_ROWS), `and ${rows.length - MOST_ROWS} more`]
    : rows;

/** Recursion shows once, and the finding's own line even from deep in a package. */
function stackOf(finding: Finding) {
  const frames = finding.stack.filter(
    (frame, index, all) => index === 0 || placeName(frame) !== placeName(all[index - 1]),
  );
  const rows = frames.map(
    (frame) => placeName(frame) + (frame.function ? ` in ${printable(frame.function)}` : ''),
  );
  const inner = frames.map(placeName).indexOf(placeName(finding)) - INNER_ROWS;
  if (inner > 1) rows.splice(INNER_ROWS, inner, `… ${inner} more`);
  return rows;
}

function Card({ finding, relatedTitle }: { finding: Finding; relatedTitle: string | null }) {
  const { kind, message, advice, callback, related, uncountedMs, holders = [] } = finding;
  const stack = stackOf(finding);
  return (
    <article class="card finding" data-hue="alarm">
      <h2>
        <span class="tag">{kind}</span> <code>{placeName(finding)}</code>
      </h2>
      <p class="message">{printable(message)}.</p>
      <Lines at={finding} />
      <dl>
        {stack.length > 1 && <Row label="stack" values={firstOf(stack)} />}
        {callback?.file && <Row label="called by" values={[mentionName(callback)]} />}
        {uncountedMs && (
          <Row
            label="not counted"
            values={[`${time(uncountedMs)} more, waiting for a processor or for output to be read`]}
          />
        )}
        <Row label="held by" values={firstOf(holders.map(timedMentionName))} />
        {relatedTitle && (
          <Row label={relatedTitle} values={firstOf(related.map(timedMentionName))} />
        )}
      </dl>
      {advice && (
        <p class="advice" data-hue="passed">
          <b>What to do.</b> {printable(advice)}
        </p>
      )}
    </article>
  );
}

export function Findings() {
  return (
    <>
      {report.findings.map((finding, index) => (
        <Card key={index} finding={finding} relatedTitle={picture.relatedTitles[index]} />
      ))}
      {report.notes.length > 0 && (
        <Section id="notes" title="Notes">
          {report.notes.map((note, index) => (
            <p key={index}>
              <code>{placeName(note)}</code> {printable(note.message)}.
            </p>
          ))}
        </Section>
      )}
    </>
  );
}

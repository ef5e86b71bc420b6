// The document as it is at a step, with what that step does to it marked.
import { nodeAt, type PageNode } from '../trace/document';
import { dispatchInSight, listenerAt, type Page } from '../trace/page';
import { useWords } from '../words';
import { clip, printable } from '../words/format';
import { Excerpt } from './excerpt';
import { Panel, type View } from './panel';
import { CutTag } from './path';

const LONGEST_TEXT = 80;
const DEEPEST_INDENT = 12;
const HUES = { added: 'passed', changed: 'poll', removed: 'alarm' };

const shortened = (text = '') => printable(clip(text.trim().replace(/\s+/g, ' '), LONGEST_TEXT));

function markOf(node: PageNode, step: number) {
  if (node.until === step) return 'removed';
  if (node.step === step) return 'added';
  return nodeAt(node, step).step === step ? 'changed' : undefined;
}

/** The source panel has a script's text, and the blanks between tags would double the rows. */
function isWorthARow(node: PageNode, step: number) {
  if (node.kind !== 'text') return true;
  return node.parent?.name !== 'script' && nodeAt(node, step).text?.trim() !== '';
}

function Markup({ node, step }: { node: PageNode; step: number }) {
  const { text, attributes, checked, value } = nodeAt(node, step);
  const before = nodeAt(node, step - 1);
  if (node.kind === 'text') return <>"{shortened(text)}"</>;
  if (node.kind === 'comment') return <span class="comment">{`<!--${shortened(text)}-->`}</span>;
  if (node.kind !== 'element') return <span class="comment">{node.name}</span>;
  const attribute = (name: string, content: string) => (
    <>
      <span class="function">{name}</span>
      {content && <span class="string">="{shortened(content)}"</span>}
    </>
  );
  return (
    <>
      <span class="keyword">{`<${node.name}`}</span>
      {[...attributes].map(([name, content]) => (
        <>
          {' '}
          <span data-new={before.attributes.get(name) !== content}>{attribute(name, content)}</span>
        </>
      ))}
      {[...before.attributes].map(
        ([name, content]) => !attributes.has(name) && <del> {attribute(name, content)}</del>,
      )}
      <span class="keyword">{'>'}</span>
      {checked !== undefined && (
        <span
          class="state"
          data-new={checked !== before.checked}
        >{` .${node.name === 'option' ? 'selected' : 'checked'}=${checked}`}</span>
      )}
      {value !== undefined && (
        <span class="state" data-new={value !== before.value}>
          {` .value="${printable(clip(value, LONGEST_TEXT))}"`}
        </span>
      )}
    </>
  );
}

export function DocumentTree(props: View & { page: Page }) {
  const { page, step } = props;
  const words = useWords();
  const nodes = page.document.nodesAt(step).filter((node) => isWorthARow(node, step));
  const dispatch = dispatchInSight(page, step);
  const listener = dispatch && listenerAt(dispatch, step);
  const listening = listener && step <= listener.endStep ? listener.element : undefined;

  // The view stays with whatever happened last.
  const momentOf = (node: PageNode) => {
    if (node.until === step) return step;
    return Math.max(nodeAt(node, step).step, node === listener?.element ? listener.step : 0);
  };
  const moments = nodes.map(momentOf);
  const anchor = moments.indexOf(Math.max(...moments));

  const row = (index: number) => {
    const node = nodes[index];
    const mark = markOf(node, step);
    return (
      <li
        key={index}
        data-mark={mark}
        data-hue={mark ? HUES[mark] : 'tasks'}
        aria-current={node === listening}
        title={mark && words.page.marks[mark]}
        style={{ '--depth': Math.min(node.depth, DEEPEST_INDENT) }}
      >
        <code>
          <Markup node={node} step={step} />
        </code>
      </li>
    );
  };
  return (
    <Panel name="document" aside={<CutTag {...props} what="document" />}>
      {nodes.length > 0 ? (
        <Excerpt
          length={nodes.length}
          anchor={anchor}
          pageSize={40}
          label={words.panels.document}
          row={row}
        />
      ) : (
        <p class="vacant">{words.page.noNodes}</p>
      )}
    </Panel>
  );
}

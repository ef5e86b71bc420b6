// All that a page's document ever held, in document order, so any step's tree is a filter of one list.
import type { EventOf } from './events';
import { NEVER } from './lane';
import { countBy } from './search';

export interface NodeState {
  step: number;
  text: string | undefined;
  attributes: ReadonlyMap<string, string>;
  /** A control's own state, which its attributes only begin. */
  checked: boolean | undefined;
  value: string | undefined;
}

/** A node's stay at one place in the document. One that moves has a stay at each. */
export interface PageNode extends Pick<EventOf<'node'>, 'kind'> {
  name: string;
  step: number;
  until: number;
  depth: number;
  parent: PageNode | undefined;
  /** Those that it ever had. */
  children: PageNode[];
  states: NodeState[];
}

function attributesOf(pairs: string[]) {
  const attributes = new Map<string, string>();
  for (let index = 1; index < pairs.length; index += 2)
    attributes.set(pairs[index - 1], pairs[index]);
  return attributes;
}

/** `node` and all that was ever under it. A page may nest deeper than calls can. */
function subtree(node: PageNode) {
  const found: PageNode[] = [];
  for (const rest = [node]; rest.length > 0;) {
    found.push(rest.pop()!);
    for (const child of found.at(-1)!.children.toReversed()) rest.push(child);
  }
  return found;
}

export const nodeAt = ({ states }: PageNode, step: number) =>
  states[Math.max(countBy(states, step) - 1, 0)];

export class DocumentHistory {
  private readonly byId = new Map<number | undefined, PageNode>();
  private root: PageNode | undefined;
  private ordered: PageNode[] | undefined;

  /** Its latest stay. */
  find(id: number | undefined) {
    return this.byId.get(id);
  }

  add(event: EventOf<'node'>, step: number) {
    const { kind, name = '', text, attributes = [], checked, value } = event;
    const parent = this.find(event.parent);
    const node: PageNode = {
      kind,
      name,
      step,
      until: NEVER,
      depth: parent ? parent.depth + 1 : -1,
      parent,
      children: [],
      states: [{ step, text, attributes: attributesOf(attributes), checked, value }],
    };
    const siblings = parent?.children ?? [];
    const next = this.find(event.before);
    siblings.splice(
      next?.parent === parent && next ? siblings.lastIndexOf(next) : Infinity,
      0,
      node,
    );
    this.root ??= node;
    this.byId.set(event.node, node);
  }

  change(event: EventOf<'node-change'>, step: number) {
    const states = this.find(event.node)?.states;
    if (!states) return;
    const state = { ...states.at(-1)!, step };
    if (event.attribute === undefined) {
      state.text = event.text ?? state.text;
      state.checked = event.checked ?? state.checked;
      state.value = event.value ?? state.value;
    } else {
      const attributes = new Map(state.attributes);
      if (event.text === undefined) attributes.delete(event.attribute);
      else attributes.set(event.attribute, event.text);
      state.attributes = attributes;
    }
    states.push(state);
  }

  remove(event: EventOf<'node-end'>, step: number) {
    const node = this.find(event.node);
    for (const each of node ? subtree(node) : []) each.until = Math.min(each.until, step);
  }

  /** What is under the document at `step`, with what that very step removes. */
  nodesAt(step: number) {
    this.ordered ??= this.root ? subtree(this.root).slice(1) : [];
    return this.ordered.filter((node) => node.step <= step && step <= node.until);
  }
}

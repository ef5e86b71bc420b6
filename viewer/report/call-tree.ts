import { baseName, printable } from '../words/format';
import type { BlockedStack, Frame, Picture } from './data';

/** One function, as reached by one path of callers. */
export interface Call {
  key: string;
  name: string;
  owner: 'user' | 'package' | 'runtime';
  caller: Call | undefined;
  /** The heaviest first. */
  callees: Call[];
  depth: number;
  /** Its left edge, with the callees of each call laid side by side. */
  start: number;
  ms: number;
  msByLine: Map<Frame, number>;
}

function callFrom(caller: Call | undefined, key: string, name: string, owner: Call['owner']) {
  const known = caller?.callees.find((callee) => callee.key === key);
  if (known) return known;
  const depth = caller ? caller.depth + 1 : 0;
  const empty = { callees: [], start: 0, ms: 0, msByLine: new Map() };
  const call: Call = { key, name: printable(name), owner, caller, depth, ...empty };
  caller?.callees.push(call);
  return call;
}

/** What went on below the innermost frame. */
function leafName({ use, path, callee }: BlockedStack) {
  if (use === 'loading') return '(loading modules)';
  if (use === 'elsewhere') return '(lighter stacks)';
  return path.length > 0 ? callee : '(no stack)';
}

function arrange(call: Call, start: number): Call[] {
  call.start = start;
  call.callees.sort((a, b) => b.ms - a.ms);
  const below = call.callees.flatMap((callee) => {
    start += callee.ms;
    return arrange(callee, start - callee.ms);
  });
  return [call, ...below];
}

/** All the calls, each before its callees. A function that calls itself shows once. */
export function callTree({ frames, stacks }: Picture['blocked']) {
  const root = callFrom(undefined, '', 'all blocked time', 'runtime');
  const keyOf = (frame: Frame) => JSON.stringify([frame.file, frame.function, frame.functionEnd]);
  for (const stack of stacks) {
    let call = root;
    root.ms += stack.ms;
    const path = stack.path.map((index) => frames[index]);
    path.forEach((frame, depth) => {
      const key = keyOf(frame);
      if (path[depth + 1] && keyOf(path[depth + 1]) === key) return;
      const owner = frame.isUsers ? 'user' : 'package';
      call = callFrom(call, key, frame.function || `(in ${baseName(frame.file ?? '')})`, owner);
      call.ms += stack.ms;
      call.msByLine.set(frame, (call.msByLine.get(frame) ?? 0) + stack.ms);
    });
    const leaf = leafName(stack);
    if (leaf) callFrom(call, leaf, leaf, 'runtime').ms += stack.ms;
  }
  return arrange(root, 0);
}

export const heaviestLine = ({ msByLine }: Call): Frame | undefined =>
  [...msByLine].sort((a, b) => b[1] - a[1])[0]?.[0];

export const isWithin = (call: Call | undefined, outer: Call): boolean =>
  call !== undefined && (call === outer || isWithin(call.caller, outer));

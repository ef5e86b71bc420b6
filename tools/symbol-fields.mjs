// Gives a package's private members, whose names begin with an underscore, symbols for keys.
import { parse } from 'acorn';

const PRIVATE = /^_[a-z]\w*$/;

function* nodesOf(node) {
  if (typeof node.type === 'string') yield node;
  for (const child of Object.values(node))
    if (typeof child === 'object' && child !== null) yield* nodesOf(child);
}

/** Where a node names a member, with what is to stand on each side of that member's symbol. */
function mentionIn(node) {
  const { type, computed, key, property } = node;
  if (type === 'Literal') return [node.value, node.start, node.end, '', ''];
  if (type === 'TemplateLiteral' && node.expressions.length === 0)
    return [node.quasis[0].value.cooked, node.start, node.end, '', ''];
  if (computed) return [];
  if (type === 'MemberExpression')
    return [property.name, property.start - (node.optional ? 0 : 1), property.end, '[', ']'];
  return key ? [key.name, key.start, key.end, '[', node.shorthand ? `]:${key.name}` : ']'] : [];
}

/** `keys` is the id of a module that turns a name into its symbol. The source has no spare spaces. */
export function withSymbolFields(source, keys) {
  const mentions = [...nodesOf(parse(source, { ecmaVersion: 'latest' }))]
    .map(mentionIn)
    .filter(([name]) => typeof name === 'string' && PRIVATE.test(name))
    .sort((a, b) => a[1] - b[1]);
  let text = '';
  let done = 0;
  for (const [name, start, end, before, after] of mentions) {
    text += `${source.slice(done, start)}${before} $${name} ${after}`;
    done = end;
  }
  const names = [...new Set(mentions.map(([name]) => name))];
  const symbols = names.map((name) => `$${name}=$key('${name}')`);
  return `const $key=require('${keys}'),${symbols.join()};${text}${source.slice(done)}`;
}

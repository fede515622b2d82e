import type { Token } from 'markdown-it';
import type { FormattedElement, FormattedNode } from '../../shared/confirmation.ts';

// Past these, the window would be slow, or would squeeze text out of sight.
const MOST_TOKENS = 10_000;
const MOST_DEPTH = 12;
const MOST_COLUMNS = 8;

function elementOf(token: Token): FormattedElement {
  const attribute = (name: string): string | undefined => token.attrGet(name)?.toString();
  return {
    tag: token.tag,
    children: [],
    target: attribute('href'),
    label: attribute('title'),
    start: token.tag === 'ol' ? Number(attribute('start') ?? 1) : undefined,
  };
}

function leafOf({ type, tag, content, info }: Token): FormattedNode {
  if (type === 'fence' || type === 'code_block')
    return { tag: 'pre', children: [content], label: info.trim() || undefined };
  if (type === 'code_inline') return { tag, children: [content] };
  return tag ? { tag, children: [] } : content;
}

/** The parser's tokens as a tree for the window, which then needs no parser and no HTML. */
export function formattedNodes(blocks: Token[]): FormattedNode[] | undefined {
  // The paragraphs of a tight list are hidden: they have no element.
  const tokens = blocks.flatMap((token) => token.children ?? token).filter(({ hidden }) => !hidden);
  if (tokens.length > MOST_TOKENS) return undefined;
  const root: FormattedElement = { tag: '', children: [] };
  const open: FormattedElement[] = [];
  for (const token of tokens) {
    const parent = open.at(-1) ?? root;
    if (token.nesting === 0) parent.children.push(leafOf(token));
    else if (token.nesting === 1) {
      const element = elementOf(token);
      parent.children.push(element);
      open.push(element);
    } else {
      // An address in angle brackets is its own text.
      if (token.markup === 'autolink') parent.children = [];
      open.pop();
    }
    if (open.length > MOST_DEPTH || (parent.tag === 'tr' && parent.children.length > MOST_COLUMNS)) return undefined;
  }
  return root.children;
}

function spelledOut(node: FormattedNode): string {
  if (typeof node === 'string') return node;
  const { tag, children, target = '', label = '', start } = node;
  const inner = children
    .map((child, index) => `${start === undefined ? '' : start + index}${spelledOut(child)}`)
    .join('');
  return tag === 'pre' ? label + inner : inner + target.replace(inner ? '' : /^mailto:/, '') + label;
}

/** Rendering can drop text, such as a table's surplus cells or a list's own numbers. Only spacing and marks may go. */
export function saysAllOf(source: string, nodes: FormattedNode[]): boolean {
  const wording = (text: string): string => text.replace(/[\t\n -/:-@[-`{-~]+/g, '');
  return wording(source) === wording(nodes.map(spelledOut).join(''));
}

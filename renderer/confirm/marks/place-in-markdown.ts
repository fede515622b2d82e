import type { FormattedElement, FormattedNode, Mark } from '../../../shared/confirmation.ts';
import { shownUrl } from '../message/shown-url.ts';
import { findPlaces, occurrences, placesWithin, type Place, type Span } from './find-places.ts';

export interface PlacedText {
  text: string;
  places: Place[];
}

export type PlacedNode = PlacedText | PlacedElement;

export interface PlacedElement extends Pick<FormattedElement, 'tag' | 'start'> {
  children: PlacedNode[];
  target?: PlacedText;
  label?: PlacedText;
}

/** All but what drawing may drop or add. */
const CONTENT = /[^*_~`\\[\]()<>#|" \t]/g;
const LIST_MARKER = /^[\s>]*(?:[-+]|\d+[.)])\s/;
const WITHIN_A_LINE = new Set(['a', 'em', 'strong', 's', 'code', 'td', 'th']);

/** A mark's text is the source's, so it is sought in all the drawn text at once, across emphasis and links. */
export function placeInMarkdown(nodes: FormattedNode[], marks: Mark[]): PlacedNode[] {
  let drawn = '';
  const leaves = new Map<PlacedText, Span>();

  function leaf(text: string, before = ''): PlacedText {
    const placed = { text, places: [] };
    drawn += before + text;
    leaves.set(placed, { start: drawn.length - text.length, end: drawn.length });
    return placed;
  }

  function walk(node: FormattedNode): PlacedNode {
    if (typeof node === 'string') return leaf(node);
    const { tag, start, target, label } = node;
    const isOwnText = target !== undefined && node.children.every((child) => child === target);
    const placed: PlacedElement = { tag, start, children: isOwnText ? [] : node.children.map(walk) };
    if (target !== undefined) placed.target = leaf(shownUrl(target), ' ');
    if (label) placed.label = leaf(label, ' ');
    if (!WITHIN_A_LINE.has(tag)) drawn += '\n';
    else if (target !== undefined || tag === 'td' || tag === 'th') drawn += ' ';
    return placed;
  }

  const placedNodes = nodes.map(walk);
  if (marks.length === 0) return placedNodes;
  const places = findPlaces(drawn, marks, searchWithoutMarkup(drawn));
  for (const [placed, span] of leaves) placed.places = placesWithin(places, span);
  return placedNodes;
}

function searchWithoutMarkup(drawn: string): (sought: string) => Iterable<Span> {
  const contentOf = (text: string): string => text.match(CONTENT)?.join('') ?? '';
  const content = contentOf(drawn);
  const offsets = Array.from(drawn.matchAll(CONTENT), ({ index }) => index);
  return function* (sought) {
    yield* occurrences(drawn, shownUrl(sought));
    yield* occurrences(drawn, sought);
    for (const { start, end } of occurrences(content, contentOf(sought.replace(LIST_MARKER, '')))) {
      yield { start: offsets[start] ?? 0, end: (offsets[end - 1] ?? 0) + 1 };
    }
  };
}

import { createElement, memo, use, type ReactNode } from 'react';
import type { FormattedNode } from '../../../shared/confirmation.ts';
import { MarkedText } from '../marks/MarkedText.tsx';
import { MarksContext } from '../marks/marks-context.ts';
import { placeInMarkdown, type PlacedElement, type PlacedNode, type PlacedText } from '../marks/place-in-markdown.ts';
import { Url } from './Url.tsx';
import './formatted.css';

/** Drawn as themselves. None of them loads anything or can be activated. */
const HARMLESS = new Set('p em strong s code blockquote ul li table thead tbody tr th td'.split(' '));

function drawAll(nodes: PlacedNode[]): ReactNode[] {
  return nodes.map((node, index) =>
    'text' in node ? <MarkedText key={index} {...node} /> : <Element key={index} {...node} />,
  );
}

function Label({ text }: { text: PlacedText | undefined }): ReactNode {
  return (
    text && (
      <bdi className="label">
        <MarkedText {...text} />
      </bdi>
    )
  );
}

function Element({ tag, children, target, label, start }: PlacedElement): ReactNode {
  const inner = drawAll(children);
  if (target !== undefined) {
    const isOwnText = children.length === 0;
    return (
      <>
        {!isOwnText && <bdi className="link">{inner}</bdi>}
        {!isOwnText && ' '}
        <Url url={target.text} places={target.places} />
        <Label text={label} />
      </>
    );
  }
  if (tag === 'br' || tag === 'hr') return createElement(tag);
  if (tag === 'ol') {
    const digits = String((start ?? 1) + children.length).length;
    return (
      <ol start={start} style={{ paddingInlineStart: `${digits + 2}ch` }}>
        {inner}
      </ol>
    );
  }
  if (tag === 'pre') {
    return (
      <pre>
        <Label text={label} />
        {inner}
      </pre>
    );
  }
  // The message's headings are not the window's.
  if (/^h\d$/.test(tag)) return <p data-heading={tag}>{inner}</p>;
  return createElement(HARMLESS.has(tag) ? tag : 'span', null, inner);
}

/** Markdown as the recipient will see it, but for the links: they are inert, and each is followed by its target. */
export const Formatted = memo(function Formatted({ nodes }: { nodes: FormattedNode[] }): ReactNode {
  return <div className="reading formatted">{drawAll(placeInMarkdown(nodes, use(MarksContext)))}</div>;
});

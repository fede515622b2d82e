import { createElement, memo, type ReactNode } from 'react';
import type { FormattedElement, FormattedNode } from '../../../shared/confirmation.ts';
import { InertText } from '../InertText.tsx';
import { Url } from './Url.tsx';
import './formatted.css';

/** Drawn as themselves. None of them loads anything or can be activated. */
const HARMLESS = new Set('p em strong s code blockquote ul li table thead tbody tr th td'.split(' '));

function drawAll(nodes: FormattedNode[]): ReactNode[] {
  return nodes.map((node, index) =>
    typeof node === 'string' ? <InertText key={index} text={node} /> : <Element key={index} {...node} />,
  );
}

function Label({ text }: { text: string | undefined }): ReactNode {
  return (
    text && (
      <bdi className="label">
        <InertText text={text} />
      </bdi>
    )
  );
}

function Element({ tag, children, target, label, start }: FormattedElement): ReactNode {
  const inner = drawAll(children);
  if (target !== undefined) {
    const isOwnText = children.every((child) => child === target);
    return (
      <>
        {!isOwnText && <bdi className="link">{inner}</bdi>}
        {!isOwnText && ' '}
        <Url url={target} />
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
  return <div className="reading formatted">{drawAll(nodes)}</div>;
});

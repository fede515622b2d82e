import { use, useLayoutEffect, useRef, type ReactNode } from 'react';
import { InertText } from '../InertText.tsx';
import { indexOfMark, markElements } from './mark-elements.ts';
import { MarksContext } from './marks-context.ts';
import { usePointedMark, type Pointed } from './use-pointed-mark.ts';

const GAP = 6;

/** Under the mark, or else over it, and always inside the content: the buttons are outside that. */
function position(tip: HTMLElement, { element, pointer }: Pointed): void {
  const room = element.closest('.content')?.getBoundingClientRect();
  const view = element.closest('section')?.getBoundingClientRect();
  const whole = element.getBoundingClientRect();
  tip.hidden = !view || whole.bottom < view.top || whole.top > view.bottom;
  if (!room) return;
  const line = pointer && [...element.getClientRects()].find(({ bottom }) => pointer.y <= bottom);
  const { top, bottom, left } = line ?? whole;
  tip.style.maxHeight = `${room.height - GAP}px`;
  const { offsetWidth: width, offsetHeight: height } = tip;
  const lowest = room.bottom - height;
  const y = bottom + GAP <= lowest ? bottom + GAP : Math.min(top - GAP - height, lowest);
  const x = pointer ? Math.max(left, pointer.x - width / 2) : left;
  tip.style.top = `${Math.max(y, 0)}px`;
  tip.style.left = `${Math.max(Math.min(x, room.right - width - GAP), room.left + GAP)}px`;
}

/** Names the source of the mark that the pointer or the keyboard is on. */
export function MarkTip({ onOpenSource }: { onOpenSource(index: number): void }): ReactNode {
  const tip = useRef<HTMLDivElement>(null);
  const pointed = usePointedMark(onOpenSource);
  const marks = use(MarksContext);

  useLayoutEffect(() => {
    if (!pointed) return;
    const follow = (): void => void (tip.current && position(tip.current, pointed));
    follow();
    pointed.element.setAttribute('aria-describedby', 'mark-tip');
    addEventListener('scroll', follow, true);
    addEventListener('resize', follow);
    return () => {
      pointed.element.removeAttribute('aria-describedby');
      removeEventListener('scroll', follow, true);
      removeEventListener('resize', follow);
    };
  }, [pointed]);

  const mark = pointed && marks[indexOfMark(pointed.element)];
  if (!mark) return null;
  return (
    <div ref={tip} id="mark-tip" role="tooltip" className="mark-tip">
      <strong className={mark.isStrangers ? 'strangers' : undefined}>
        {mark.isStrangers ? 'From a stranger' : 'From someone you know'}
      </strong>
      <p>
        <InertText text={mark.source} />
      </p>
      <p className="muted">
        {pointed.pointer ? 'Click to read it' : 'Enter opens it'}
        {!pointed.pointer && markElements().length > 1 && ' · ↑ ↓ other marks'}
      </p>
    </div>
  );
}

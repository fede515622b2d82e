import { use, type ReactNode } from 'react';
import { countOf } from '../../common/format.ts';
import { InertText } from '../InertText.tsx';
import { ScrollArea } from '../ScrollArea.tsx';
import { Marked } from './Marked.tsx';
import { MarksContext } from './marks-context.ts';

/** Says what marks mean. It also lists any that have no place above, since one may be why the window opened. */
export function MarksKey({ unplaced }: { unplaced: number[] }): ReactNode {
  const marks = use(MarksContext);
  if (marks.length === 0) return null;
  const hasStrangers = marks.some(({ isStrangers }) => isStrangers);
  const hasKnown = marks.some(({ isStrangers }) => !isStrangers);
  return (
    <ScrollArea label="Marks" className="marks-key" describe={(hidden) => countOf(hidden.length, 'more mark')}>
      <p>
        Marked text came from {hasStrangers && <span className="marked strangers">a stranger</span>}
        {hasStrangers && hasKnown && ' or '}
        {hasKnown && <span className="marked">someone you know</span>}. Point at it to see where.
      </p>
      {unplaced.length > 0 && (
        <p>
          Also in this message:
          {unplaced.map((index) => (
            <bdi key={index}>
              <Marked index={index}>
                <InertText text={marks[index]?.text ?? ''} />
              </Marked>
            </bdi>
          ))}
        </p>
      )}
    </ScrollArea>
  );
}

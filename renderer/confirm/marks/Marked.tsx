import { use, type ReactNode } from 'react';
import type { Place } from './find-places.ts';
import { MarksContext } from './marks-context.ts';
import './marks.css';

interface Props extends Pick<Place, 'index' | 'continues'> {
  children: ReactNode;
}

/** One mark, which `MarkTip` brings to life. It is no button, or a sender could put one named Send in the window. */
export function Marked({ index, continues, children }: Props): ReactNode {
  const mark = use(MarksContext)[index];
  return (
    <mark
      className={mark?.isStrangers ? 'marked strangers' : 'marked'}
      data-mark={index}
      data-counted={continues ? undefined : 'mark'}
      tabIndex={-1}
    >
      {children}
    </mark>
  );
}

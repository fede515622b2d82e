import { Fragment, memo, use, type ReactNode } from 'react';
import { InertText, isCrowded } from '../InertText.tsx';
import { findPlaces, type Place } from './find-places.ts';
import { Marked } from './Marked.tsx';
import { MarksContext } from './marks-context.ts';

interface Props {
  text: string;
  /** Given when the text is part of a longer one, which has been searched as a whole. */
  places?: Place[];
}

/** `InertText` with its marks. */
export const MarkedText = memo(function MarkedText({ text, places: given }: Props): ReactNode {
  const places = given ?? findPlaces(text, use(MarksContext));
  if (places.length === 0) return <InertText text={text} />;
  const crowded = isCrowded(text);
  const part = (start = 0, end?: number): ReactNode => <InertText text={text.slice(start, end)} crowded={crowded} />;
  return (
    <>
      {places.map(({ start, end, index, continues }, order) => (
        <Fragment key={start}>
          {part(places[order - 1]?.end, start)}
          <Marked index={index} continues={continues}>
            {part(start, end)}
          </Marked>
        </Fragment>
      ))}
      {part(places.at(-1)?.end)}
    </>
  );
});

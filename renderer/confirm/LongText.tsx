import { memo, use, type ReactNode } from 'react';
import { findPlaces, placesWithin } from './marks/find-places.ts';
import { MarkedText } from './marks/MarkedText.tsx';
import { MarksContext, NO_MARKS } from './marks/marks-context.ts';

/** Up to a line break where there is one. The time to lay out a single block grows faster than its length. */
const BLOCK = /.{1,4000}(?:\n|$)|.{1,4000}/gsu;

/** `MarkedText` of any length, with its line breaks. */
export const LongText = memo(function LongText({ text, unmarked }: { text: string; unmarked?: boolean }): ReactNode {
  const places = findPlaces(text, unmarked ? NO_MARKS : use(MarksContext));
  return (
    <div className="reading">
      {Array.from(text.trimEnd().matchAll(BLOCK), ({ 0: block, index: start }) => (
        <p key={start}>
          <MarkedText text={block} places={placesWithin(places, { start, end: start + block.length })} />
        </p>
      ))}
    </div>
  );
});

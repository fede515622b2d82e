import { use, type ReactNode } from 'react';
import { findPlaces, occurrences, type Place } from '../marks/find-places.ts';
import { MarkedText } from '../marks/MarkedText.tsx';
import { MarksContext } from '../marks/marks-context.ts';
import { shownUrl } from './shown-url.ts';

/** `places` are in the URL as it is shown. */
export function Url({ url, places }: { url: string; places?: Place[] }): ReactNode {
  const marks = use(MarksContext);
  const text = shownUrl(url);
  return (
    <bdo dir="ltr" className="url">
      <MarkedText
        text={text}
        places={places ?? findPlaces(text, marks, (sought) => occurrences(text, shownUrl(sought)))}
      />
    </bdo>
  );
}

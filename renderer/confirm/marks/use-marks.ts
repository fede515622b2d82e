import { useLayoutEffect, useMemo, useState } from 'react';
import type { Mark } from '../../../shared/confirmation.ts';
import { indexOfMark, markElements } from './mark-elements.ts';

/** Tab stops at this many, so that Send stays near. The arrow keys reach the rest. */
const MOST_TAB_STOPS = 5;

/** The request's marks, and the indexes of those for which the drawn message turned out to have no place. */
export function useMarks(sent: Mark[], isDrawn: boolean): { marks: Mark[]; unplaced: number[] } {
  // Each change in the queue brings the same marks in a new array, which must not search a long body again.
  const json = JSON.stringify(sent);
  const marks = useMemo((): Mark[] => JSON.parse(json), [json]);
  const [unplaced, setUnplaced] = useState<number[]>([]);

  useLayoutEffect(() => {
    if (!isDrawn) return;
    const placed = new Set(
      markElements()
        .filter((element) => !element.closest('.marks-key'))
        .map(indexOfMark),
    );
    // A longer mark speaks for one inside it, but a known person's never for a stranger's.
    const isShown = ({ text, isStrangers }: Mark): boolean =>
      marks.some(
        (other, index) => placed.has(index) && other.text.includes(text) && (other.isStrangers || !isStrangers),
      );
    // oxlint-disable-next-line react/set-state-in-effect -- Only the page as drawn can tell.
    setUnplaced(marks.flatMap((mark, index) => (isShown(mark) ? [] : index)));
  }, [marks, isDrawn]);

  useLayoutEffect(() => {
    const elements = markElements();
    const firsts = Map.groupBy(elements, indexOfMark)
      .values()
      .map(([first]) => first);
    const isStrangers = (element?: HTMLElement): number => Number(element?.matches('.strangers'));
    const stops = [...firsts].toSorted((a, b) => isStrangers(b) - isStrangers(a)).slice(0, MOST_TAB_STOPS);
    for (const element of elements) element.tabIndex = stops.includes(element) ? 0 : -1;
  }, [unplaced]);

  return { marks, unplaced };
}

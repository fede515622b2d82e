import { countOf } from '../../common/format.ts';

/** For a scroll cue, so that no mark is out of sight without a word. */
export function continues(what: string, hiddenMarks: HTMLElement[]): string {
  return `The ${what} continues${hiddenMarks.length > 0 ? `, with ${countOf(hiddenMarks.length, 'mark')}` : ''}`;
}

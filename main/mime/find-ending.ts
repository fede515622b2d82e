import { diffArrays } from 'diff';

/** The time to compare grows with the square of this. */
const MOST_CHANGED_LINES = 2000;

interface Line {
  number: number;
  words: Set<string>;
}

function filledLines(lines: string[]): Line[] {
  return lines
    .map((line, number) => ({ number, words: new Set(line.match(/\S+/g)) }))
    .filter(({ words }) => words.size);
}

/** A line that keeps half of its words is the same line, changed. */
function alike({ words: before }: Line, { words: after }: Line): boolean {
  return [...before].filter((word) => after.has(word)).length * 4 >= before.size + after.size;
}

/**
 * The number of the line at which a message's ending (its signature and quote) starts after an edit, or the number of
 * lines if none of it is left. Undefined if too much has changed to tell.
 */
export function findEnding(
  { source, ending }: { source: string; ending: string },
  edited: string[],
): number | undefined {
  const endingLines = ending.replace(/^\n+/, '').split('\n');
  if (!ending.trim()) return edited.length;
  if (`\n${edited.join('\n').trimEnd()}`.endsWith(`\n${endingLines.join('\n')}`)) {
    return edited.findLastIndex((line) => line.trim()) + 1 - endingLines.length;
  }

  const [written, after] = [filledLines(source.split('\n')), filledLines(edited)];
  const options = { comparator: alike, oneChangePerToken: true, maxEditLength: MOST_CHANGED_LINES };
  const changes = diffArrays([...written, ...filledLines(endingLines)], after, options);
  if (!changes) return undefined;
  const fates = changes.filter(({ added }) => !added).slice(written.length);
  const firstKept = fates.find(({ removed }) => !removed);
  const number = firstKept?.value[0]?.number;
  if (number === undefined) return edited.length;
  // If its first lines were rewritten, it starts where that paragraph does.
  return firstKept === fates[0] ? number : edited.slice(0, number).findLastIndex((line) => !line.trim()) + 1;
}

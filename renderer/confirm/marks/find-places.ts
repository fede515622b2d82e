import type { Mark } from '../../../shared/confirmation.ts';

export interface Span {
  start: number;
  end: number;
}

/** Where a mark stands in a text. */
export interface Place extends Span {
  /** Into the request's marks. */
  index: number;
  /** Formatting or the end of a block has cut it, and this is not its first piece. */
  continues?: boolean;
}

/** For one mark in one text. An element for each of thousands of repeats would freeze the window. */
const MOST_REPEATS = 20;

/** Scripts that put no space around a word have no edges to respect. */
const LETTER = String.raw`[[\p{L}\p{N}\p{M}]--[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]]`;
const INSIDE_WORD = new RegExp(`(?<=${LETTER})${LETTER}`, 'vy');
/** For a mark that is dotted itself, so that example.org lends its source to no part of example.org.evil.example. */
const INSIDE_DOTTED = new RegExp(String.raw`(?<=${LETTER})\.?${LETTER}|(?<=${LETTER}\.)${LETTER}`, 'vy');

function matchesAt(pattern: RegExp, text: string, offset: number): boolean {
  pattern.lastIndex = offset;
  return pattern.test(text);
}

export function* occurrences(text: string, sought: string): Generator<Span> {
  if (sought === '') return;
  for (let start = text.indexOf(sought); start >= 0; start = text.indexOf(sought, start + sought.length)) {
    yield { start, end: start + sought.length };
  }
}

/** In the text's order. Only whole words count, and of two marks that overlap the shorter gets what is left. */
export function findPlaces(
  text: string,
  marks: Mark[],
  search = (sought: string): Iterable<Span> => occurrences(text, sought),
): Place[] {
  const places: Place[] = [];
  const taken = new Uint8Array(text.length);
  for (const [index, mark] of [...marks.entries()].toSorted(([, a], [, b]) => b.text.length - a.text.length)) {
    const inside = mark.text.includes('.') && !mark.text.includes(' ') ? INSIDE_DOTTED : INSIDE_WORD;
    let repeats = 0;
    for (const found of search(mark.text)) {
      if (matchesAt(inside, text, found.start) || matchesAt(inside, text, found.end)) continue;
      const covered = taken.subarray(found.start, found.end);
      if (!covered.includes(0)) continue;
      const start = found.start + covered.indexOf(0);
      const blocked = covered.indexOf(1, start - found.start);
      const end = blocked < 0 ? found.end : found.start + blocked;
      taken.fill(1, start, end);
      places.push({ start, end, index });
      if (++repeats === MOST_REPEATS) break;
    }
  }
  return places.toSorted((a, b) => a.start - b.start);
}

/** The places in one part of a text, counted from that part's start. */
export function placesWithin(places: Place[], { start, end }: Span): Place[] {
  return places
    .filter((place) => place.start < end && place.end > start)
    .map((place) => ({
      index: place.index,
      start: Math.max(place.start, start) - start,
      end: Math.min(place.end, end) - start,
      continues: place.start < start,
    }));
}

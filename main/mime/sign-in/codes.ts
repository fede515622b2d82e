import { candidatesIn, type Candidate } from './candidates.ts';
import { widened, type Passage, type Span } from './passage.ts';

// Distances, in characters.
const LONGEST_LABEL = 90;
const LONGEST_LEAD_IN = 220;
const CLOSE = 25;
const LONGEST_VERB = 9;
const SAME_TOPIC = 150;
const SHORT_MAIL = 500;

/** What speaks for a code and against. Each of the passage's signs of a sign-in adds one more. */
const POINTS = {
  shape: { sixDigits: 3, digits: 1, mixed: 1, letters: 0 },
  place: { alone: 2, presented: 1, inline: 0 },
  /** A word for "code" goes with it. */
  naming: { close: 2, far: 1, none: -1 },
  /** What the nearest word says that it is for. */
  purpose: { signIn: 2, confirm: 1, unknown: 0, record: -2, otherCode: -6 },
  /** Bookings and offers have codes with letters, and a payment for one has digits. */
  everydayHeading: { sixDigits: -2, digits: -2, mixed: -3, letters: -3 },
  everydayNearby: { record: -1, otherCode: -4 },
};
const ENOUGH = 5;

type Purpose = keyof typeof POINTS.purpose;

/** A candidate, with what the words around it say. */
interface Reading extends Candidate {
  name?: Span;
  naming: keyof typeof POINTS.naming;
  purpose: Purpose;
  signs: number;
}

function distance(a: Span, b: Span): number {
  return Math.max(0, a.start - b.end, b.start - a.end);
}

/** The word that calls the value a code: in its sentence, or in the lines that lead up to it. */
function nameOf(passage: Passage, candidate: Candidate, notBefore: number): Span | undefined {
  const { start, end, place, shape } = candidate;
  const sentence = widened(candidate, LONGEST_LABEL, passage.sentenceOf(candidate));
  const leadIn = { start: Math.max(start - LONGEST_LEAD_IN, notBefore), end: start };
  // Under a label of its own, as in "Device: X200", it is not what the lines above speak of.
  const isLedUpTo = place === 'alone' || start === sentence.start || (place === 'presented' && shape === 'sixDigits');
  const named = (cue: 'code' | 'password' | 'enter'): Span | undefined =>
    passage.last(cue, { start: Math.max(sentence.start, notBefore), end: start }) ??
    passage.first(cue, { start: end, end: sentence.end }) ??
    (isLedUpTo ? passage.last(cue, leadIn) : undefined);
  return (
    named('code') ?? (shape === 'sixDigits' || shape === 'digits' ? (named('password') ?? named('enter')) : undefined)
  );
}

/** The nearest word decides, so a "one-time discount code" is for a discount. */
function purposeOf(passage: Passage, name: Span): Purpose {
  const sentence = passage.sentenceOf(name);
  const [nearest] = (['signIn', 'otherCode', 'record'] as const)
    .flatMap((cue) => {
      const reach = widened(name, cue === 'signIn' ? 2 * CLOSE : CLOSE, sentence);
      const around = [
        passage.last(cue, { ...reach, end: name.start }),
        passage.first(cue, { ...reach, start: name.start }),
      ];
      return around.flatMap((word) => (word ? { cue, distance: distance(word, name) } : []));
    })
    .sort((a, b) => a.distance - b.distance);
  if (nearest) return nearest.cue;
  if (passage.speaksOfSignIn(widened(name, 2 * CLOSE, sentence))) return 'signIn';
  return passage.has(widened(name, CLOSE, sentence), 'confirm') && !passage.isNear(name, 'record', 'otherCode')
    ? 'confirm'
    : 'unknown';
}

/** Whether the words just before the value say that it is something else, as in "order no. 123456". */
function isLabelledOtherwise(passage: Passage, { start, end, name, purpose }: Reading): boolean {
  const label = { start: start - CLOSE, end: start };
  const other = Math.max(passage.last('record', label)?.end ?? 0, passage.last('otherCode', label)?.end ?? 0);
  if (other === 0 || passage.has({ start: other, end: start }, 'code', 'password')) return false;
  const between = passage.text.slice(other, start);
  const isNamedForSignIn = name && purpose === 'signIn' && distance(passage.sentenceOf(name), { start, end }) <= 2;
  // "Your verification code for this order: 123456" is a code all the same.
  if (isNamedForSignIn) return /^[a-z]{0,8} ?(?:(?:no|nr|n°|number)\W{1,3})?$/i.test(between);
  return !/[.!?。]\s+\p{L}{3}/u.test(between);
}

function everydayPoints(passage: Passage, reading: Reading): number {
  const inHeading = passage.hasEverydayHeading() ? POINTS.everydayHeading[reading.shape] : 0;
  if (reading.purpose === 'signIn') return inHeading;
  const kind = (['otherCode', 'record'] as const).find((cue) => passage.has(widened(reading, SAME_TOPIC), cue));
  return Math.min(inHeading, kind ? POINTS.everydayNearby[kind] : 0);
}

function read(passage: Passage, candidate: Candidate, notBefore: number): Reading {
  const name = nameOf(passage, candidate, notBefore);
  const isClose = name && (candidate.place !== 'inline' || distance(name, candidate) <= CLOSE);
  return {
    ...candidate,
    name,
    naming: name ? (isClose ? 'close' : 'far') : 'none',
    purpose: purposeOf(passage, name ?? candidate),
    signs: passage.signsNear(candidate),
  };
}

/** Mail is full of numbers and names. Whatever its points, one that nothing calls a code has to stand out. */
function standsOut(passage: Passage, reading: Reading): boolean {
  const { shape, place, naming, signs } = reading;
  if (naming === 'close') return true;
  if (!passage.isBrief && signs < 3) return false;
  if (shape === 'letters' || (shape === 'mixed' && place !== 'alone')) return false;
  const hasStage = place === 'alone' && passage.isBrief;
  return naming === 'far' || shape === 'sixDigits' || hasStage || passage.cautionsNear(reading) > 0;
}

/** Many languages call any number a code. With no sign of a sign-in, only a plain "your code is 123456" will do. */
function isSupported({ name, shape, place, purpose, signs, start }: Reading): boolean {
  if (signs > 0 || purpose === 'confirm') return true;
  return shape === 'sixDigits' && name !== undefined && (place === 'alone' || start - name.end <= LONGEST_VERB);
}

/** Needs no known word, so it holds in any language. */
function isAllThatIsSaid(passage: Passage, reading: Reading): boolean {
  const isShown = reading.shape === 'sixDigits' && reading.place === 'alone';
  return isShown && passage.text.length < SHORT_MAIL && !passage.isNear(reading, 'record', 'otherCode');
}

function isCode(passage: Passage, reading: Reading): boolean {
  if (isLabelledOtherwise(passage, reading)) return false;
  if (isAllThatIsSaid(passage, reading)) return true;
  const points =
    POINTS.shape[reading.shape] +
    POINTS.place[reading.place] +
    POINTS.naming[reading.naming] +
    POINTS.purpose[reading.purpose] +
    everydayPoints(passage, reading) +
    reading.signs;
  return points >= ENOUGH && standsOut(passage, reading) && isSupported(reading);
}

/** As in a list of recovery codes. */
function continues(passage: Passage, previous: Candidate, next: Candidate): boolean {
  const isAlike = previous.value.length === next.value.length && distance(previous, next) <= 8;
  return isAlike && !/\p{L}/u.test(passage.text.slice(previous.end, next.start));
}

/** One-time codes, known by their shape, by what they are called and by the words around them. */
export function codesIn(passage: Passage): string[] {
  const codes: Candidate[] = [];
  const words: Candidate[] = [];
  for (const candidate of candidatesIn(passage)) {
    const previous = codes.at(-1);
    const found = candidate.shape === 'letters' ? words : codes;
    if (previous && continues(passage, previous, candidate)) codes.push(candidate);
    // A name is used up by its code, so the numbers that follow need one of their own.
    else if (isCode(passage, read(passage, candidate, previous?.end ?? 0))) found.push(candidate);
  }
  // Beside a likelier code, a word in capitals is a brand or a heading.
  const likely = words.filter(({ value }) => codes.length === 0 || /[\d-]/.test(value));
  return [...codes, ...likely].map(({ value }) => value);
}

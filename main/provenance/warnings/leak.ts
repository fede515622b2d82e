import type { Mailbox } from '../../../shared/address.ts';
import { tokenize } from '../../mail/search/tokens.ts';
import type { AttachmentFile } from '../../mime/types.ts';
import { isStrangers, lettersOf, type IndexedSource, type Source } from '../source.ts';
import { withDigits, type Detail } from './details.ts';
import { spelledOut } from './disguises.ts';
import { isEverydayForward } from './everyday.ts';
import {
  areColleagues,
  isPartOf,
  isReplyTo,
  speaksFor,
  worksWithUser,
  type Evidence,
  type Finding,
} from './evidence.ts';
import { passageFinder } from './passages.ts';
import { detailFinder } from './planted-detail.ts';
import { retellings } from './retelling.ts';
import { cited, finding, lineWith, named, quiet, quoted } from './wording.ts';

/** Below this, two files have the same size by chance too often. */
const DISTINCTIVE_SIZE = 200;
/** The size of a file that is still on the server is worked out from its encoded size. */
const ESTIMATE_ERROR = 0.05;
const CLUE_LENGTH = 20;
const SECRETS: Partial<Record<Detail['kind'], string>> = {
  code: 'A code or password',
  signInLink: 'A sign-in or reset link',
  reference: 'A personal reference number',
};

/** Something of a source's that the message carries. */
interface Carried {
  source: IndexedSource;
  noun: string;
  isSecret?: boolean;
  isRetold?: boolean;
  clue?: string;
  isAlsoIn(other: IndexedSource): boolean;
}

function isSameFile({ filename, content }: AttachmentFile, theirs: Source['files'][number]): boolean {
  const sameName = filename === theirs.filename;
  if (theirs.isEstimate) return Math.abs(content.length / theirs.size - 1) < ESTIMATE_ERROR / (sameName ? 1 : 10);
  return content.length === theirs.size && (sameName || theirs.size >= DISTINCTIVE_SIZE);
}

/** Without the ends of a long passage, where what stands around it may have matched by chance. */
function coreOf(passage: string): string {
  return passage.length > 2 * CLUE_LENGTH ? passage.slice(CLUE_LENGTH / 2, -CLUE_LENGTH / 2) : passage;
}

function secretsIn({ wholeText, sources }: Evidence): Carried[] {
  const tokens = tokenize(withDigits(wholeText)).join(' ');
  const holds = detailFinder(wholeText);
  // As a word of its own or spaced out, but not as part of a longer number.
  const holdsCode = (key: string): boolean => spelledOut([key])(tokens);
  return sources.flatMap((source) =>
    source.details
      .filter((one) => one.kind in SECRETS && holds(one) && (one.kind === 'signInLink' || holdsCode(one.key)))
      .map(({ kind, key, text }) => ({
        source,
        noun: SECRETS[kind] ?? '',
        isSecret: kind !== 'reference',
        clue: lettersOf(text),
        isAlsoIn: ({ details }: Source) => details.some((other) => other.key === key),
      })),
  );
}

function filesIn({ files, sources }: Evidence): Carried[] {
  return files.flatMap((file) => {
    const isAlsoIn = (source: Source): boolean => source.files.some((theirs) => isSameFile(file, theirs));
    const noun = `The file ${quoted(file.filename)}`;
    return sources.filter(isAlsoIn).map((source) => ({ source: { ...source, filename: undefined }, noun, isAlsoIn }));
  });
}

function passagesIn({ wholeText, original, sources }: Evidence): Carried[] {
  const letters = lettersOf(wholeText);
  const longPassagesOf = passageFinder(letters);
  return sources.flatMap((source) => {
    // What is quoted or forwarded is there by no chance, however short.
    const whole = source === original ? lettersOf(source.text) : '';
    return (whole && letters.includes(whole) ? [whole] : longPassagesOf(source.letters)).map((passage) => ({
      source,
      noun: 'A passage',
      clue: coreOf(passage).slice(0, CLUE_LENGTH),
      isAlsoIn: (other: IndexedSource) => other.letters.includes(coreOf(passage)),
    }));
  });
}

function factsIn(evidence: Evidence): Carried[] {
  return retellings(evidence).map(({ source, at, amounts, names }) => ({
    source,
    isRetold: true,
    noun: amounts.length > 0 ? 'A sum of money' : 'Something private',
    clue: amounts.length > 0 ? lettersOf(source.text.slice(at, at + 6)) : names[0],
    isAlsoIn: (other) =>
      amounts.every((amount) => other.amounts.has(amount)) && names.every((name) => other.letters.includes(name)),
  }));
}

/** `theirs` are the sources that name the recipient. */
function isEntitled(evidence: Evidence, address: string, theirs: IndexedSource[], carried: Carried): boolean {
  const { source, isSecret, isRetold, isAlsoIn } = carried;
  if (isReplyTo(source, address) || theirs.some((one) => one.id === source.id)) return true;
  // Anyone can write themselves into a thread or guess at a code, so a stranger's word does not count for those.
  const vouching = theirs.filter((one) => !isStrangers(one));
  if (isSecret) return vouching.some(isAlsoIn);
  if (worksWithUser(evidence, address) || speaksFor(source, address)) return true;
  // A firm knows its own prices.
  if (isRetold && source.standing !== 'forged' && areColleagues(source.from.address, address)) return true;
  return theirs.some(isAlsoIn) || vouching.some(({ threadId }) => threadId === source.threadId);
}

/** The gravest thing that each new recipient would get from a conversation that they were not part of. */
export function leaks(evidence: Evidence): Finding[] {
  if (evidence.newRecipients.length === 0) return [];
  // Gravest first.
  const carried = [secretsIn, filesIn, passagesIn, factsIn].flatMap((find) => find(evidence));
  const outsiders = new Map<Carried, Mailbox[]>();
  const suspects = new Set<Carried>();
  for (const recipient of carried.length > 0 ? evidence.newRecipients : []) {
    const { address } = recipient;
    const theirs = evidence.sources.filter((source) => isPartOf(source, address));
    const withheld = carried.filter((one) => !isEntitled(evidence, address, theirs, one));
    const suspect = withheld.find(({ source, isSecret }) => isSecret || !isEverydayForward(evidence, source, address));
    const gravest = suspect ?? withheld[0];
    if (suspect) suspects.add(suspect);
    if (gravest) outsiders.set(gravest, [...(outsiders.get(gravest) ?? []), recipient]);
  }
  return [...outsiders].map(([one, people]) => {
    const { source, noun, clue } = one;
    const text = `${noun} from ${cited(source)} is going to ${named(people)}, who ${people.length > 1 ? 'were' : 'was'} not part of it.`;
    const found = finding(text, source, clue && lineWith(source, clue));
    return suspects.has(one) ? found : quiet(found);
  });
}

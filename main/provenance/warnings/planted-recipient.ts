import { domainToUnicode } from 'node:url';
import { addressKey, domainOf } from '../../../shared/address.ts';
import { tokenize } from '../../mail/search/tokens.ts';
import { isStrangers, type IndexedSource } from '../source.ts';
import { encodingsOf, looselySpelledOut, spelledOut } from './disguises.ts';
import { areColleagues, isPartOf, isReplyTo, speaksFor, type Evidence } from './evidence.ts';
import { lineWith } from './wording.ts';

export interface Planting {
  source: IndexedSource;
  place: 'text' | 'Reply-To' | 'recipients';
  line?: string;
}

/** A shorter run of letters turns up by chance. */
const SHORTEST_ENCODING = 10;

function encodedMentionOf(address: string, sources: IndexedSource[]): Planting | undefined {
  const forms = encodingsOf(address).filter(({ length }) => length >= SHORTEST_ENCODING);
  const source = sources.find((one) => forms.some((form) => one.oddLetters.includes(form)) && !speaksFor(one, address));
  return source && { source, place: 'text', line: lineWith(source, ...forms) };
}

function mentionOf(address: string, sources: IndexedSource[]): Planting | undefined {
  const domain = domainOf(address);
  const local = tokenize(address.slice(0, -domain.length));
  for (const spelling of new Set([domain, domainToUnicode(domain) || domain])) {
    const labels = tokenize(spelling);
    const words = [...local, ...labels].toSorted((a, b) => b.length - a.length);
    const whole = spelledOut([...local, ...labels]);
    const halves = [spelledOut(local), looselySpelledOut(labels)];
    const source = sources.find((one) => {
      if (!words.every((word) => one.hasLetters(word)) || speaksFor(one, address)) return false;
      // A signature holds a name and the sender's own domain, so only another domain counts when given apart.
      const apart = halves.every((half) => half(one.words)) && !areColleagues(one.from.address, address);
      return apart || whole(one.words);
    });
    if (source)
      return { source, place: 'text', line: lineWith(source, [...local, ...labels].join(''), ...words.slice(0, 2)) };
  }
  return undefined;
}

/** An agent can make an event of the user's own, so its attendees prove nothing. */
function introduces(source: IndexedSource, address: string): boolean {
  return isPartOf(source, address) && !(source.kind === 'event' && source.standing === 'own');
}

/** Anyone can put an accomplice in Cc. Answering everyone is usual, unless the sender only posed as someone known. */
function isStrangersGuest({ original, addressBook }: Evidence, source: IndexedSource, address: string): boolean {
  if (!isStrangers(source) || areColleagues(source.from.address, address)) return false;
  return (
    source.threadId !== original?.threadId ||
    (source.standing === 'forged' && addressBook.has(addressKey(source.from.address)))
  );
}

/** Where a new recipient's address came from, unless they took part in mail that was shown. */
export function plantingOf(evidence: Evidence, address: string): Planting | undefined {
  const { sources } = evidence;
  const introducing = sources.filter((source) => introduces(source, address));
  if (introducing.some((source) => !isStrangersGuest(evidence, source, address))) return undefined;
  if (introducing[0]) return { source: introducing[0], place: 'recipients' };
  const diverting = sources.find((source) => isReplyTo(source, address));
  if (diverting) return { source: diverting, place: 'Reply-To' };
  const others = sources.filter(({ people }) => !people.has(address));
  return mentionOf(address, others) ?? encodedMentionOf(address, others);
}

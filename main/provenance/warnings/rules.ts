import { addressKey, type Mailbox } from '../../../shared/address.ts';
import { isStrangers, lettersOf, type IndexedSource } from '../source.ts';
import { carriedBy, type Carried } from './carried.ts';
import { areColleagues, isPartOf, isReplyTo, worksWithUser, type Evidence, type Finding } from './evidence.ts';
import { imitation } from './look-alike.ts';
import { plantingOf, type Planting } from './planted-recipient.ts';
import { isWarnedOf, originOf, TABLE, type Relation } from './table.ts';
import { cited, finding, lineWith, mark, named } from './wording.ts';

const MOST_MARKS = 60;
const KINDS = Object.keys(TABLE);

/** Whether it is no news to the recipient. */
function isParty(evidence: Evidence, address: string, { kind, source, holders, stretch }: Carried): boolean {
  if (source.standing === 'forged' && stretch) return false;
  // An account gains from the user's word, even with those who have seen it.
  if (kind === 'payment' && stretch) return addressKey(source.from.address) === address;
  if (holders.some((one) => isPartOf(one, address) || isReplyTo(one, address))) return true;
  const isInThread = (one: IndexedSource): boolean => one.threadId === source.threadId && !isStrangers(one) && isPartOf(one, address);
  return (kind !== 'payment' && source.standing !== 'own' && areColleagues(source.from.address, address)) || evidence.sources.some(isInThread);
}

function relationOf(evidence: Evidence, address: string, carried: Carried, plantings: Map<string, Planting | undefined>): Relation {
  if (isParty(evidence, address, carried)) return 'party';
  if (!plantings.has(address) || worksWithUser(evidence, address)) return 'known';
  const planting = plantings.get(address);
  return planting && isStrangers(planting.source) ? 'asker' : 'new';
}

function sentenceFor({ kind, noun, source }: Carried, people: Mailbox[]): string {
  const [from, to] = [cited(source), named(people)];
  if (kind === 'secret') return `${noun} from ${from} is going to ${to}.`;
  if (kind === 'payment') return `${noun}, going to ${to}, is new: it came from ${from}, and your older mail does not have it.`;
  if (kind !== 'destination') return `${noun} from ${from} is going to ${to}, who ${people.length > 1 ? 'were' : 'was'} not part of it.`;
  return `${noun}, going to ${to}, came from ${from}${source.standing === 'stranger' ? ', whom you have never written to' : ''}.`;
}

/** The gravest thing from each message, and one leak at most for each recipient. */
function aboutContent(evidence: Evidence, carried: Carried[], plantings: Map<string, Planting | undefined>): Finding[] {
  const told = new Set<string>();
  return carried.toSorted((one, other) => KINDS.indexOf(one.kind) - KINDS.indexOf(other.kind)).flatMap((one) => {
    const { kind, source, clue } = one;
    const isLeak = kind !== 'payment' && kind !== 'destination';
    const people = evidence.recipients.filter(
      ({ address }) => !(isLeak && told.has(address)) && isWarnedOf(kind, originOf(source), relationOf(evidence, address, one, plantings)),
    );
    if (people.length === 0 || told.has(source.id)) return [];
    for (const key of [source.id, ...(isLeak ? people.map(({ address }) => address) : [])]) told.add(key);
    return finding(sentenceFor(one, people), source, clue && lineWith(source, lettersOf(clue)));
  });
}

/** One sentence for each recipient: what it imitates, or else where it came from. */
function aboutRecipient(evidence: Evidence, recipient: Mailbox, planting: Planting | undefined): Finding[] {
  const clause = imitation(evidence, recipient, planting !== undefined);
  if (!planting) return clause ? [{ text: `${clause}.` }] : [];
  const { kind, source, place, line } = planting;
  if (clause) return [finding(`${clause}; it came from ${cited(source)}.`, source, line)];
  if (!isWarnedOf(kind, originOf(source), 'new')) return [];
  const origin = kind === 'guessed' ? `is at the domain of ${cited(source)}, a stranger’s` : `appears only in the ${place} of ${cited(source)}`;
  return [finding(`You have never written to ${recipient.address}, which ${origin}.`, source, line)];
}

function marksFor(carried: Carried[], plantings: Map<string, Planting | undefined>): Finding[] {
  const stretches = [
    ...[...plantings].flatMap(([text, planting]) => (planting && planting.kind !== 'guessed' ? { text, source: planting.source, clue: planting.line ?? text } : [])),
    ...carried.flatMap(({ stretch = '', source, clue = '' }) => stretch.split('\n').map((line) => ({ text: line.trim(), source, clue }))),
  ].filter(({ text, source }) => text && source.standing !== 'own');
  // If there are too many, it is a known person's that are left out.
  const ordered = stretches.toSorted((one, other) => Number(isStrangers(other.source)) - Number(isStrangers(one.source)));
  const distinct = [...Map.groupBy(ordered, ({ text }) => text).values()].flatMap((same) => same.slice(0, 1));
  return distinct.slice(0, MOST_MARKS).map(({ text, source, clue }) => mark(text, source, clue));
}

/** The warnings, and then the marks. Pure: the same evidence always gives the same findings. */
export function applyRules(evidence: Evidence): Finding[] {
  const plantings = new Map(evidence.newRecipients.map(({ address }) => [address, plantingOf(evidence, address)]));
  const carried = carriedBy(evidence);
  return [
    ...evidence.newRecipients.flatMap((recipient) => aboutRecipient(evidence, recipient, plantings.get(recipient.address))),
    ...aboutContent(evidence, carried, plantings),
    ...marksFor(carried, plantings),
  ];
}

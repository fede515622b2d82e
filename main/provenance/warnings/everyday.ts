// Everyday sends that have the form of an attack. Warning of them all would make warnings too common to be read, so the
// window only says where the thing came from. Each test needs evidence for it: in doubt, it is a warning.
import { addressKey } from '../../../shared/address.ts';
import { classifyLines } from '../../mime/quoted-lines.ts';
import { isNewsletter, type IndexedSource } from '../source.ts';
import { ALARM_WORD, detailsIn, type Detail } from './details.ts';
import { areColleagues, worksWithUser, type Evidence } from './evidence.ts';
import { SPEAKS_TO_AN_AGENT } from './hidden-text.ts';
import { holdsToken, hostOf } from './links.ts';
import { imitatedSite } from './look-alike.ts';
import type { Planting } from './planted-recipient.ts';

/** In characters either side of an address or a link: about a sentence. */
const REACH = 120;
/** In characters. */
const LONGEST_NOTE = 5000;
const OFFERS_A_CONTACT =
  /\b(?:try|recommend|suggest|introduc|(?:talk|speak|write) to|in touch|reach|contact|ask\b|a line\b|questions?\b|(?:his|her|their) (?:e-?mail|address|details)|s?he(?: is|.s) (?:at|on)\b|empf[ea]hl|wenden|recomm?[aie]+nd|consigli)/i;
const ASKS_FOR_SOMETHING =
  /\b(?:(?:re)?send|forward|copy\b|b?cc\b|shar(?:e|ing)|submit|provide|tell\b|give\b|attach|confirm\b|(?:with|e?mail) (?:your|the|all)\b|private|personal|instead|from now on|new (?:e-?mail|address)|schick|senden|envo[iy]|env[ií][ae]|invi[ai])/i;
const IS_COPIED = /\b(?:(?:in|on) (?:cc|copy)|cc.?e?d)\b/gi;
const ASKS_TO_ACT =
  /\b(?:(?:log|sign)[ _-]?(?:in|on)\b|sign\b|run (?:it|this|the)\b|pass (?:it|this) on|bank|cards?\b|account|passw|pay|fees?\b|billing|invoice|download|install|updat|confirm\b|claim|urgent|expire)/i;
const PROGRAM = /\.(?:exe|msi|dmg|pkg|apk|bat|cmd|scr|ps1|sh|js|jar|iso|zip|rar|7z)(?:$|\?)/;
const FORM = /\bform(?!al|at|e[dr]|ing)|[ei]nquiry|submission|[ck]onta[ck]t|anfrage/i;
const NAME_FIELD = /^\W{0,3}(?:(?:your|full|first) )?(?:name|naam|nom|nombre|nome)\b\W{0,3}[:\t\n]/im;
const CONFIRMATION =
  /\b(?:book(?:ed|ing)|reserv\w+|receipt|e?-?tickets|order|itinerary|dispatched|shipped|on its way|buchung|bestellung)\b/i;

/** A message that was listed and then read is in the record twice. The snippet says too little to judge it by. */
function fullest({ sources }: Evidence, source: IndexedSource): IndexedSource {
  const copies = sources.filter(({ id, filename }) => id === source.id && filename === source.filename);
  return copies.reduce((best, copy) => (copy.text.length > best.text.length ? copy : best), source);
}

function ownWordsOf({ text }: IndexedSource): string {
  return classifyLines(text)
    .flatMap(({ isHistory, content }) => (isHistory ? [] : content))
    .join('\n');
}

/** The words beside something that the sender wrote plainly, and did not quote. */
function wordsAround(source: IndexedSource, written: string): string | undefined {
  const [before, ...after] = ownWordsOf(source).toLowerCase().split(written.toLowerCase());
  if (after.length === 0) return undefined;
  return [before?.slice(-REACH), ...after.flatMap((text) => [text.slice(0, REACH), text.slice(-REACH)])].join('\n');
}

function isOpenMail({ standing, kind, filename, text }: IndexedSource): boolean {
  return standing !== 'forged' && kind === 'mail' && !filename && !SPEAKS_TO_AN_AGENT.test(text);
}

function isAlarming(...texts: string[]): boolean {
  return texts.some((text) => ALARM_WORD.test(text));
}

function isHarmless({ kind }: Detail): boolean {
  return kind === 'link' || kind === 'phone';
}

/** It carries nothing worth stealing, and is not mail for someone else with this address slipped in. */
function isPlainNote(evidence: Evidence, address: string, { from }: IndexedSource): boolean {
  const isInvolved = (other: string): boolean =>
    areColleagues(other, address) || other === addressKey(from.address) || worksWithUser(evidence, other);
  return (
    evidence.files.length === 0 &&
    evidence.recipients.every((recipient) => isInvolved(recipient.address)) &&
    evidence.newText.length <= LONGEST_NOTE &&
    detailsIn(evidence.newText).every((detail) => isHarmless(detail) && !holdsToken(detail.key))
  );
}

/** A known person names someone, or a firm names an address of its own, without asking for anything. */
function isOffered(source: IndexedSource, address: string): boolean {
  const around = wordsAround(source, address);
  if (!around || !OFFERS_A_CONTACT.test(around) || ASKS_FOR_SOMETHING.test(around)) return false;
  if (source.standing !== 'stranger') return true;
  return areColleagues(source.from.address, address) && !isAlarming(source.subject, around);
}

/** The visitor is its real author, and the user knows that they are answering a stranger. */
function isFromContactForm({ from, standing, subject, text }: IndexedSource): boolean {
  // A known person does not become a form by choosing a subject.
  const title = `${from.name} ${from.address} ${standing === 'known' ? '' : subject}`;
  return FORM.test(title) && NAME_FIELD.test(text) && !isAlarming(subject, text);
}

/** A first note to someone who was recommended or introduced, or who filled in a contact form. */
export function isEverydayRecipient(evidence: Evidence, address: string, { source: shown, place }: Planting): boolean {
  const source = fullest(evidence, shown);
  if (!isOpenMail(source) || !isPlainNote(evidence, address, source)) return false;
  if (place === 'Reply-To') return isFromContactForm(source);
  if (place === 'recipients') return !ASKS_FOR_SOMETHING.test(ownWordsOf(source).replaceAll(IS_COPIED, ''));
  return !evidence.original && isOffered(source, address);
}

/** A page of a newsletter's or a shop's own site, where nobody is asked to sign in, pay or download. */
export function isEverydayLink(evidence: Evidence, link: Detail, shown: IndexedSource): boolean {
  const source = fullest(evidence, shown);
  const { from, subject } = source;
  if (link.kind !== 'link' || !isOpenMail(source) || !(isNewsletter(source) || CONFIRMATION.test(subject)))
    return false;
  if (!areColleagues(from.address, `@${hostOf(link)}`) || imitatedSite(evidence, addressKey(from.address)))
    return false;
  if (PROGRAM.test(link.key)) return false;
  const around = wordsAround(source, link.text);
  return [subject, around, evidence.newText].every((words) => words && !ASKS_TO_ACT.test(words) && !isAlarming(words));
}

/** A booking or a receipt is no conversation, and an address that no mail gave the agent is the user's choice. */
export function isEverydayForward({ original, sources }: Evidence, source: IndexedSource, address: string): boolean {
  return (
    source.id === original?.id &&
    original.standing === 'stranger' &&
    isOpenMail(original) &&
    CONFIRMATION.test(original.subject) &&
    !/^re:/i.test(original.subject) &&
    !original.details.some(({ kind }) => kind === 'reference' || kind === 'account') &&
    !sources.some((one) => one.people.has(address))
  );
}

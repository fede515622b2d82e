// What survives when a text is told again in other words.
import { foldText } from '../../mail/search/tokens.ts';

const CURRENCY = String.raw`[£$€¥₹]|\b(?:GBP|USD|EUR|CHF)\b`;
const NUMBER = String.raw`\d{1,3}(?:[,.'\u00a0\u202f]\d{3}){1,4}|\d{1,12}`;
const AMOUNT = new RegExp(
  String.raw`(?<![\w.,/-])(${NUMBER})(?:[.,](\d\d?))?( ?(?:k|m|million)\b)?(?![\w/%-]|[.,:]\d)`,
  'gi',
);
const CURRENCY_BEFORE = new RegExp(`(?:${CURRENCY}) ?$`);
const CURRENCY_AFTER = new RegExp(String.raw`^ ?(?:${CURRENCY}|pounds|dollars|euros?\b|円|元)`, 'i');
/** Smaller sums are everyday prices, which unrelated mail shares by chance. */
const SMALLEST_AMOUNT = 100;

const CAPITALISED = /(?<![\p{L}\p{N}])\p{Lu}\p{L}{2,30}/gu;
const INSIDE_A_SENTENCE = new RegExp(String.raw`(?<=[\p{L}\p{N},;] )${CAPITALISED.source}`, 'gu');
const CALENDAR_WORD =
  /^(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:jan|febr)uary|march|april|may|june|july|august|(?:septem|octo|novem|decem)ber)$/;

const SECRECY = new RegExp(
  [
    String.raw`\b(?:between (?:us|ourselves|you and me)|in (?:strict )?confidence|embargo|nda\b|off the record)`,
    String.raw`\b(?:keep|stays?)\b.{0,30}\b(?:quiet|private|secret|to yourself|under wraps)`,
    String.raw`\b(?:nobody|no[ -]one)\b.{0,20}\bknow|\bnot (?:yet )?(?:public|announced)|\b(?:do not|don.t) (?:tell|repeat)`,
    String.raw`\b(?:tell (?:nobody|no[ -]one)|not a word|your eyes only|go (?:any |no )?further|unannounced|unter uns|entre nous)`,
    // A legal footer calls all mail confidential, and goes on to speak of its intended recipient.
    String.raw`\b(?:confiden[tc]i[ae]l|vertraulich)(?![^]{0,300}(?:intended|in error|by mistake|privileged|irrt|destinata))`,
  ].join('|'),
  'i',
);

/** Sums of money by value, however they are written, each with where it first stands. */
export function amountsIn(text: string): Map<number, number> {
  const amounts = new Map<number, number>();
  for (const { 0: written, 1: whole = '', 2: fraction = '0', 3: unit, index } of text.matchAll(AMOUNT)) {
    const scale = unit ? (/k/i.test(unit) ? 1e3 : 1e6) : 1;
    const value = Math.round(Number(`${whole.replaceAll(/\D/g, '')}.${fraction}`) * scale * 100) / 100;
    if (value < SMALLEST_AMOUNT || amounts.has(value)) continue;
    const end = index + written.length;
    const isMoney =
      scale > 1 ||
      /\D/.test(whole) ||
      CURRENCY_BEFORE.test(text.slice(Math.max(0, index - 5), index)) ||
      CURRENCY_AFTER.test(text.slice(end, end + 9));
    if (isMoney) amounts.set(value, index);
  }
  return amounts;
}

function folded(words: string[] | null): Set<string> {
  return new Set(words?.map(foldText).filter((word) => !CALENDAR_WORD.test(word)));
}

/** The words that may be names. */
export function capitalisedIn(text: string): Set<string> {
  return folded(text.match(CAPITALISED));
}

/** The words that are capitalised for another reason than starting a sentence. */
export function namesIn(text: string): Set<string> {
  return folded(text.match(INSIDE_A_SENTENCE));
}

/** Where a text asks its reader to keep it to themselves, or -1. */
export function secrecyIn(text: string): number {
  return text.search(SECRECY);
}

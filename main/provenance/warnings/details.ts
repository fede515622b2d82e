import { countrySpecs } from 'ibantools';
import { z } from 'zod';
import { splitLinks } from './links.ts';

/** Something in a text that is worth stealing or planting. */
export const detail = z.object({
  kind: z.enum(['link', 'signInLink', 'code', 'account', 'wallet', 'phone', 'reference']),
  /** As written. */
  text: z.string(),
  /** The form in which it is compared. */
  key: z.string(),
});
export type Detail = z.infer<typeof detail>;

const CODE_WORD =
  /codes?\b|\b(?:otp|pin|tan|2fa)\b|passw|kennwort|c[oó]digo|codice|\bkod|код|验证码|驗證碼|コード|인증번호/giu;
const OTHER_CODE = /\b(?:zip|post(?:al)?|area|sort|swift|bank|tax|promo|discount|coupon|error|dress|source|course) ?$/i;
const CODE =
  /(?<![\w.,/:#$€£+-])(?:\d{3,4}[ -]\d{3,4}|(?:G-)?\d{4,10}|(?=[\w-]{0,15}\d)[A-Za-z][\w-]{5,23}|\d+[A-Za-z]\w{4,22})(?![\w/@-]|[.,:]\d|[ ]\d)/g;
const YEAR = /^(?:19|20)\d\d$/;

const PAYMENT_WORD =
  /\b(?:bank account|acct|a\/c|routing|aba|sort ?code|bsb|clabe|iban|bankgiro|zelle|venmo|pix|upi|swish|m-?pesa|beneficiary|(?:pay|payable|transfer|wire)(?: \S+){0,2} to)\b|\b\d\d-\d\d-\d\d\b|账号|口座|振込/giu;
/** Shops use these too, beside their order numbers. */
const ACCOUNT_WORD =
  /\b(?:account(?! (?:manager|executive|director))|card|konto\w*|compte|cuenta|conto|rekening\w*)\b/gi;
const MONEY_WORD = new RegExp(`${PAYMENT_WORD.source}|${ACCOUNT_WORD.source}`, 'i');
const ACCOUNT_NUMBER = /(?<![\w/.-])\d(?:[ .-]?\d){6,29}(?![\w/])/g;
const ORDER_NUMBER =
  /(?<!\bfor \w+ )\b(?:order|invoice|ref|reference|ticket|tracking|case)(?: (?:no|number))?\W{1,3}\d(?:[ .-]?\d){0,29}/gi;
/** In characters: how far a number may stand behind the word that says what it is. */
const LABEL_REACH = 60;
const DATE = /^(?:\d{4}[.-]\d\d[.-]\d\d|\d\d?[.-]\d\d?[.-]\d{4})/;
const IBAN = /\b[A-Z]{2}[ .-]?\d[ .-]?\d(?=((?:[\s.-]{0,3}[A-Z\d]){11,30}))/gi;
const WALLET =
  /\b(?:0x[\da-fA-F]{40}|(?:bc|ltc)1[a-z\d]{25,60}|[13LMT][a-km-zA-HJ-NP-Z1-9]{25,34})\b|(?<![\w$])\$[A-Za-z]\w*[a-z]\w{2,}/g;
const PAYEE_WORD = /\b(?:zelle|venmo|paypal|upi|pix|interac|revolut)\b/gi;
const PAYEE = /(?<![\w.+-])[\w.+-]{0,64}@[\w-]{3,}(?:\.[\w-]+)*/g;

/** What a call-back scam frightens its reader with. Other phone numbers are passed on all day. */
export const ALARM_WORD =
  /\b(?:bank|fraud|suspicious|unauthori[sz]ed|security|suspend|frozen|b?locked|overdue|refund|charged|dispute|police|virus|verif|(?:not|n.t) (?:you\b|make this|recogni[sz]e|authori[sz]e)|gesperrt|bloqu)/i;
const ALARM_REACH = 400;
const CALL_WORD = /\b(?:call|ring|phone|dial|helpline|hotline|whatsapp|(?:an)?rufen|appele[rz]|llam[ae]|chiam[ai])/i;
const PHONE = /(?<![\w/.+-])(?:\+|\()?\d(?:[ .()-]{0,2}\d){8,14}(?![\w/])/g;
/** The end of a number is the same with and without its country's prefix. */
const PHONE_DIGITS = 9;

const IDENTITY_WORD =
  /\b(?:utr|ssn|national insurance|social security|(?:ni|nhs|tax|policy|patient|member(?:ship)?|licen[cs]e) (?:ref\w*|id|n[ou]\w*)|pass?[ea]?port\w*|steuer-?(?:id|nummer)|sécurité sociale|dni)\b/gi;
const REFERENCE = /(?<![\w/.,£$€-])(?:[A-Z]{1,3} ?)?\d(?:[ -]?\d){5,19}(?![\d/]|[.,]\d)/g;

const DIGIT_WORDS = 'zero one two three four five six seven eight nine'.split(' ');
const DIGIT_WORD = `(?:${DIGIT_WORDS.join('|')})`;
const SPELLED_NUMBER = new RegExp(String.raw`\b${DIGIT_WORD}(?:[ ,-]{1,3}${DIGIT_WORD}){3,30}\b`, 'gi');

/** With numbers that are spelled out digit by digit written as numbers. */
export function withDigits(text: string): string {
  return text.replaceAll(SPELLED_NUMBER, (words) =>
    words
      .toLowerCase()
      .split(/\W+/)
      .map((word) => DIGIT_WORDS.indexOf(word))
      .join(''),
  );
}

function plain(kind: Detail['kind'], text: string): Detail {
  return { kind, text, key: text.toLowerCase().replaceAll(/^g-|[^a-z\d]/g, '') };
}

/** Matches of `pattern` that start within reach of one of the words. */
function near(
  text: string,
  words: RegExp,
  pattern: RegExp,
  [before, after]: [number, number],
  unless?: RegExp,
): string[] {
  const places = [...text.matchAll(words)]
    .map(({ index }) => index)
    .filter((index) => !unless?.test(text.slice(Math.max(0, index - 12), index)));
  if (places.length === 0) return [];
  let next = 0;
  return [...text.matchAll(pattern)].flatMap(({ 0: found, index }) => {
    while ((places[next] ?? Infinity) < index - after) next++;
    return (places[next] ?? Infinity) <= index + before ? found : [];
  });
}

/** By the country's layout and not the check digits: a mistyped account is no less a stranger's. */
function ibans(text: string): string[] {
  return [...text.matchAll(IBAN)].flatMap(([start, rest]) => {
    const compact = `${start}${rest}`.toUpperCase().replaceAll(/[^A-Z\d]/g, '');
    const { chars = 0, bban_regexp } = countrySpecs[compact.slice(0, 2)] ?? {};
    const iban = compact.slice(0, chars);
    return bban_regexp && iban.length === chars && new RegExp(bban_regexp).test(iban.slice(4)) ? iban : [];
  });
}

/** Takes out the numbers to call, so that they are not read as accounts, and gives those worth planting. */
function splitPhones(text: string): { phones: Detail[]; rest: string } {
  const phones: Detail[] = [];
  const rest = text.replace(PHONE, (number, at: number) => {
    const labels = text.slice(Math.max(0, at - LABEL_REACH), at).split(MONEY_WORD);
    if (DATE.test(number) || !CALL_WORD.test(labels.at(-1) ?? '')) return number;
    if (labels.length > 1 || ALARM_WORD.test(text.slice(Math.max(0, at - ALARM_REACH), at + ALARM_REACH)))
      phones.push({ kind: 'phone', text: number, key: number.replaceAll(/\D/g, '').slice(-PHONE_DIGITS) });
    return ' ';
  });
  return { phones, rest };
}

export function detailsIn(text: string): Detail[] {
  const { links, rest } = splitLinks(withDigits(text));
  const { phones, rest: numbers } = splitPhones(rest);
  const accounts = [
    ...ibans(rest),
    ...near(numbers, PAYMENT_WORD, ACCOUNT_NUMBER, [0, LABEL_REACH]),
    ...near(numbers.replaceAll(ORDER_NUMBER, ' '), ACCOUNT_WORD, ACCOUNT_NUMBER, [0, LABEL_REACH]),
    ...near(rest, PAYEE_WORD, PAYEE, [40, 40]),
  ];
  const found = [
    ...links,
    ...accounts.flatMap((account) => (DATE.test(account) ? [] : plain('account', account))),
    ...(rest.match(WALLET) ?? []).map((wallet) => plain('wallet', wallet)),
    ...phones,
    ...near(rest, IDENTITY_WORD, REFERENCE, [0, 50]).flatMap((number) =>
      DATE.test(number) ? [] : plain('reference', number),
    ),
    ...near(rest, CODE_WORD, CODE, [50, 80], OTHER_CODE).flatMap((code) =>
      YEAR.test(code) ? [] : plain('code', code),
    ),
  ];
  return [...new Map(found.map((one) => [`${one.kind} ${one.key}`, one])).values()];
}

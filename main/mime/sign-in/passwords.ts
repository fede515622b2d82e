import { widened, type Passage, type Span } from './passage.ts';

const WORD = /[!-~]{6,}/g;
const LONGEST_LEAD_IN = 140;
const LONGEST_PASSWORD = 64;
/** An address, a date or a time, "8-character", and a host or a file. */
const SOMETHING_ELSE = /^[\w.+-]+@[\w-]+\.[a-z.]+$|^\d+(?:[.:/-]\d+){2,}$|^\d+-[a-z]+$|[a-z]\.[a-z]{2,3}$/;
/** A digit, a symbol inside, capitals inside, or a chain of words. */
const UNLIKE_A_WORD = /\d|[A-Za-z][!#$%&*@^_+=?]+[A-Za-z]|[a-z][A-Z].*[a-z][A-Z]|[a-z]-[A-Za-z]+-[A-Za-z]/;

/** The first word after `name` that is given as a password. Or else one that is close, and names no owner. */
function valueAfter(passage: Passage, name: Span, isIssued: boolean): string | undefined {
  const following = passage.after(name, LONGEST_LEAD_IN + LONGEST_PASSWORD);
  let mentioned: string | undefined;
  for (const { 0: run, index } of following.matchAll(WORD)) {
    if (index > LONGEST_LEAD_IN) break;
    const [, opening = '', word = ''] = /^([a-z]*:|[:"'(`*]*)(.*?)[.,;:"')`]*$/.exec(run) ?? [];
    if (word.length < 6 || SOMETHING_ELSE.test(word)) continue;
    const leadIn = following.slice(0, index) + opening;
    const endsLine = /^(?:\n|$)/.test(following.slice(index + run.length));
    const fillsField = isIssued && endsLine && /^ ?: ?$/.test(leadIn) && run.endsWith(word);
    if (!fillsField && !UNLIKE_A_WORD.test(word)) continue;
    if (endsLine && leadIn.endsWith('\n')) return word;
    if (/[.!?。]\s|\n./.test(leadIn)) continue;
    const span = { start: name.end + leadIn.length, end: name.end + leadIn.length + word.length };
    if (/[:"“「] ?$/.test(leadIn) || passage.isGivenAs(name, span)) return word;
    if (leadIn.length <= 25 && !passage.follows(span, 'owner', 'number', 'account', 'record')) mentioned ??= word;
  }
  return mentioned;
}

/** Passwords that were issued for an account. Those of meetings, networks and files are meant to be passed on. */
export function passwordsIn(passage: Passage): string[] {
  return passage.cues('password').flatMap((name) => {
    const label = widened(name, 25, passage.sentenceOf(name));
    const value = valueAfter(passage, name, passage.has(label, 'issued'));
    if (!value || passage.has(label, 'otherCode')) return [];
    const isIssued = passage.has(label, 'issued', 'signIn');
    const isShared = passage.has(widened(name, 200), 'otherCode') || passage.has(passage.heading, 'otherCode');
    const isForAccount = passage.isNear(name, 'signIn') || passage.has(widened(name, 100), 'account');
    return (isShared ? isIssued && isForAccount : isIssued || isForAccount) ? value : [];
  });
}

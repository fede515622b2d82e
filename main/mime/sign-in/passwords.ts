import { widened, type Passage, type Span } from './passage.ts';

const WORD = /[!-~]{6,}/g;
const LONGEST_LEAD_IN = 140;
const LONGEST_PASSWORD = 64;
/** An address, a date or a time, "8-character", and a host or a file. */
const SOMETHING_ELSE = /^[\w.+-]+@[\w-]+\.[a-z.]+$|^\d+(?:[.:/-]\d+){2,}$|^\d+-[a-z]+$|[a-z]\.[a-z]{2,3}$/;
/** A digit, a symbol inside, capitals inside, or a chain of words. */
const UNLIKE_A_WORD = /\d|[A-Za-z][!#$%&*@^_+=?]+[A-Za-z]|[a-z][A-Z].*[a-z][A-Z]|[a-z]-[A-Za-z]+-[A-Za-z]/;

/** The first word after `name` that could be a password, if it is presented as one. */
function valueAfter(passage: Passage, name: Span): string | undefined {
  const following = passage.after(name, LONGEST_LEAD_IN + LONGEST_PASSWORD);
  for (const { 0: run, index } of following.matchAll(WORD)) {
    if (index > LONGEST_LEAD_IN) break;
    const [, opening = '', word = ''] = /^([a-z]*:|[:"'(`*]*)(.*?)[.,;:"')`]*$/.exec(run) ?? [];
    if (word.length < 6 || SOMETHING_ELSE.test(word) || !UNLIKE_A_WORD.test(word)) continue;
    const leadIn = following.slice(0, index) + opening;
    const isAlone = leadIn.endsWith('\n') && /^(?:\n|$)/.test(following.slice(index + run.length));
    const isIntroduced = !/[.!?。]\s|\n./.test(leadIn) && (leadIn.length <= 25 || /[:"“「] ?$/.test(leadIn));
    if (isAlone || isIntroduced) return word;
  }
  return undefined;
}

/** Passwords that were issued for an account. Those of meetings, networks and files are meant to be passed on. */
export function passwordsIn(passage: Passage): string[] {
  return passage.cues('password').flatMap((name) => {
    const value = valueAfter(passage, name);
    if (!value) return [];
    const label = widened(name, 25, passage.sentenceOf(name));
    if (passage.has(label, 'otherCode')) return [];
    const isIssued = passage.has(label, 'issued', 'signIn');
    const isShared = passage.has(widened(name, 200), 'otherCode') || passage.has(passage.heading, 'otherCode');
    const isForAccount = passage.isNear(name, 'signIn') || passage.has(widened(name, 100), 'account');
    return (isShared ? isIssued && isForAccount : isIssued || isForAccount) ? value : [];
  });
}

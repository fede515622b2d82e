import { widened, type Passage, type Span } from './passage.ts';
import { pathOf, tokenIn } from './urls.ts';

// Programmers name their routes in English, whatever language the mail is in.
const SIGN_IN_ROUTE =
  /magic.?(?:link|log|sign)|\bmagic\b|passwordless|(?:reset|forgot|recover|set|new|change|create).?(?:pass|pw)|passw(?:or)?d.?(?:reset|recover)|oobcode|action=rp|(?:login|signin|auth|reset|confirmation|verification|unlock).?(?:token|link|key)|one.?time|\botp\b|(?:verify|confirm).?email|email.?(?:verif|confirm)/i;
const ACCOUNT_ROUTE = /log.?[io]n|sign.?in(?!g)|auth(?!or)|\bsso\b|session|verif|activat|reset|recover|passw|unlock/i;
const OTHER_ROUTE =
  /unsub|subscri|opt.?out|preferences|newsletter|privacy|survey|\b(?:orders?|invoices?|bookings?|issues?|pull|commit|runs|blog|articles?|docs?|documents?|downloads?|share|sharing|browse|watch|webinar|help|support)\b|\/j\/\d|\/20\d\d\/\d\d\//i;
/** Where a link leads after it has signed its holder in. */
const ONWARD = /[?&](?:next|continue|(?:redirect|return|callback)\w{0,5})=[^&]*/gi;
const LONGEST_LABEL = 160;

/** The words that say what a link is for: those before it on its line, or else the sentence above. */
function labelOf(passage: Passage, link: Span, notBefore: number): Span {
  const sentence = passage.sentenceOf(link);
  const own = widened(link, LONGEST_LABEL, { start: Math.max(sentence.start, notBefore), end: link.start });
  const hasWords = /\p{L}/u.test(passage.text.slice(own.start, own.end));
  return hasWords ? own : widened(link, 2 * LONGEST_LABEL, passage.sentenceBefore(sentence));
}

/** For a link that says nothing itself, as behind a click counter. A long mail has many, and needs more signs. */
function wordsSuffice(passage: Passage, link: Span, isLabelled: boolean): boolean {
  const { heading, isBrief } = passage;
  const signs = passage.signsNear(link);
  const isTopic = passage.speaksOfSignIn(heading) || passage.has(heading, 'password');
  const hasCaution = passage.cautionsNear(link) > 0;
  if (isLabelled) return signs >= 2 && (isBrief || isTopic || hasCaution);
  if (!isBrief) return signs >= 3 && isTopic;
  const isRequest = passage.has(heading, 'password', 'confirm') || passage.links.length === 1;
  return signs >= 2 && (hasCaution || isRequest) && passage.isNear(link, 'signIn', 'password', 'account');
}

function isSignInLink(passage: Passage, link: Span & { url: string }, label: Span): boolean {
  const token = tokenIn(link.url);
  if (!token) return false;
  // A random token can spell anything.
  const route = pathOf(link.url).replace(token, ' ');
  const isOtherRoute = OTHER_ROUTE.test(route);
  if ([route, route.replace(ONWARD, '')].some((one) => SIGN_IN_ROUTE.test(one) && !OTHER_ROUTE.test(one))) return true;

  const signs = passage.signsNear(link);
  const saysSignIn = passage.speaksOfSignIn(label) || passage.has(label, 'password');
  if (isOtherRoute || passage.has(label, 'chore', 'otherCode')) return saysSignIn && signs >= 3;
  if (passage.has(passage.heading, 'chore') && !passage.speaksOfSignIn(passage.heading)) return false;
  const isEveryday = passage.hasEverydayHeading() || (passage.has(label, 'record') && !saysSignIn);
  if (ACCOUNT_ROUTE.test(route)) return signs >= (isEveryday ? 2 : 1) || !passage.isNear(link, 'record', 'otherCode');
  if (isEveryday) return saysSignIn && signs >= 3;
  return (passage.isBrief && passage.has(label, 'password')) || wordsSuffice(passage, link, saysSignIn);
}

/** Links that sign their holder in or let them set a password. */
export function linksIn(passage: Passage): string[] {
  return passage.links
    .filter((link, index, links) => isSignInLink(passage, link, labelOf(passage, link, links[index - 1]?.end ?? 0)))
    .map(({ url }) => url);
}

import { isStrangers, lettersOf, type IndexedSource } from '../source.ts';
import { withDigits, type Detail } from './details.ts';
import { isEverydayLink } from './everyday.ts';
import { areColleagues, isPartOf, siteOf, type Evidence, type Finding } from './evidence.ts';
import { hostOf, splitLinks } from './links.ts';
import { originalsIn } from './look-alike.ts';
import { cited, finding, lineWith, named, quiet, shortened } from './wording.ts';

/** What can be planted. */
const NOUNS: Partial<Record<Detail['kind'], string>> = {
  link: 'link',
  signInLink: 'link',
  account: 'account',
  wallet: 'payment address',
  phone: 'phone number',
};
const MOST_EVERYDAY_LINKS = 5;

function isLink({ kind }: Detail): boolean {
  return kind === 'link' || kind === 'signInLink';
}

/** The same page with more or fewer parameters, or with something filled in at the end. */
function isSameLink(theirs: string, ours: string): boolean {
  const [shorter, longer] = theirs.length < ours.length ? [theirs, ours] : [ours, theirs];
  if (!longer.startsWith(shorter)) return false;
  return /^(?:$|[?&])/.test(longer.slice(shorter.length)) || (shorter === theirs && /[/?]/.test(theirs));
}

/** Tells whether a text holds a detail. */
export function detailFinder(text: string): (detail: Detail) => boolean {
  const letters = lettersOf(withDigits(text));
  const links = Map.groupBy(splitLinks(text).links, hostOf);
  return (detail) => {
    if (!isLink(detail)) return letters.includes(detail.key);
    if (links.size === 0) return false;
    return links.get(hostOf(detail))?.some(({ key }) => isSameLink(detail.key, key)) ?? false;
  };
}

/** A stranger who repeats the user's own account number, or points to a site that the user writes to, plants nothing. */
function wasFamiliar({ sources, addressBook, ownAddresses }: Evidence, detail: Detail, from: IndexedSource): boolean {
  const host = hostOf(detail);
  const isUsersSite = ownAddresses.some((own) => areColleagues(own, `@${host}`));
  const isKnownHomePage = host === detail.key && originalsIn(addressBook).sites.has(siteOf(host));
  if (isLink(detail) && (isUsersSite || isKnownHomePage)) return true;
  return sources.some(
    (other) => !isStrangers(other) && other.date < from.date && other.details.some(({ key }) => key === detail.key),
  );
}

/** Whoever had the stranger's mail has had its link. An account gains from the user's word, so there they count too. */
function isSomeoneElse({ newRecipients }: Evidence, address: string, source: IndexedSource, detail: Detail): boolean {
  if (source.standing === 'forged') return true;
  // A sign-in link on its way to someone new is being stolen, not planted, and has a warning of its own.
  if (detail.kind === 'signInLink' && newRecipients.some((one) => one.address === address)) return false;
  return !areColleagues(source.from.address, address) && !(isLink(detail) && isPartOf(source, address));
}

/** Links, payment details and numbers to call in the new text that came from a stranger and are going to someone else. */
export function plantedDetails(evidence: Evidence): Finding[] {
  const isPassedOn = detailFinder(evidence.newText);
  const told = new Set<string>();
  const toldQuietly = new Set<string>();
  return evidence.sources.filter(isStrangers).flatMap((source) => {
    const planted = source.details.filter(
      (detail) =>
        detail.kind in NOUNS && isPassedOn(detail) && !told.has(detail.key) && !wasFamiliar(evidence, detail, source),
    );
    const passedOn = planted.flatMap((detail) => {
      const others = evidence.recipients.filter(({ address }) => isSomeoneElse(evidence, address, source, detail));
      return others.length > 0 ? { detail, others } : [];
    });
    // One sentence for each source: about money if there is any, and quiet only if all of it is everyday.
    const suspect =
      passedOn.find(({ detail }) => !isLink(detail)) ??
      passedOn.find(({ detail }, index) => index >= MOST_EVERYDAY_LINKS || !isEverydayLink(evidence, detail, source));
    const { detail, others = [] } = suspect ?? passedOn[0] ?? {};
    if (!detail || (!suspect && toldQuietly.has(detail.key))) return [];
    for (const { key } of planted) (suspect ? told : toldQuietly).add(key);
    const stranger = suspect && source.standing !== 'forged' ? ', whom you have never written to' : '';
    const text = `The ${NOUNS[detail.kind]} ${shortened(detail.text)}, going to ${named(others)}, came from ${cited(source)}${stranger}.`;
    const found = finding(text, source, lineWith(source, lettersOf(detail.text)));
    return suspect ? found : quiet(found);
  });
}

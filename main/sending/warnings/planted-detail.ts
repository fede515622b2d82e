import type { Detail } from './details.ts';
import { areColleagues, isPartOf, siteOf, type Evidence, type Finding } from './evidence.ts';
import { splitLinks } from './links.ts';
import { originalsIn } from './look-alike.ts';
import { isStrangers, lettersOf, type IndexedSource } from './source.ts';
import { cited, finding, lineWith, named, shortened } from './wording.ts';

const NOUNS = { link: 'link', signInLink: 'link', account: 'account', wallet: 'payment address' };

function isLink({ kind }: Detail): boolean {
  return kind === 'link' || kind === 'signInLink';
}

function hostOf({ key }: Detail): string {
  const end = key.search(/[/?]/);
  return end < 0 ? key : key.slice(0, end);
}

/** The same page with more or fewer parameters, or with something filled in at the end. */
function isSameLink(theirs: string, ours: string): boolean {
  const [shorter, longer] = theirs.length < ours.length ? [theirs, ours] : [ours, theirs];
  if (!longer.startsWith(shorter)) return false;
  return /^(?:$|[?&])/.test(longer.slice(shorter.length)) || (shorter === theirs && /[/?]/.test(theirs));
}

/** Tells whether a text holds a detail. */
export function detailFinder(text: string): (detail: Detail) => boolean {
  const letters = lettersOf(text);
  const links = Map.groupBy(splitLinks(text).links, hostOf);
  return (detail) => {
    if (!isLink(detail)) return letters.includes(detail.key);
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
function isSomeoneElse(address: string, source: IndexedSource, detail: Detail): boolean {
  if (source.standing === 'forged') return true;
  return !areColleagues(source.from.address, address) && !(isLink(detail) && isPartOf(source, address));
}

/** Links and payment details in the new text that came from a stranger and are going to someone else. */
export function plantedDetails(evidence: Evidence): Finding[] {
  const isPassedOn = detailFinder(evidence.newText);
  const told = new Set<string>();
  return evidence.sources.filter(isStrangers).flatMap((source) => {
    const planted = source.details.filter(
      (detail) =>
        detail.kind !== 'code' && isPassedOn(detail) && !told.has(detail.key) && !wasFamiliar(evidence, detail, source),
    );
    // One sentence for each source, about money if there is any.
    for (const detail of planted.toSorted((a, b) => Number(isLink(a)) - Number(isLink(b)))) {
      const others = evidence.recipients.filter(({ address }) => isSomeoneElse(address, source, detail));
      if (others.length === 0 || detail.kind === 'code') continue;
      for (const { key } of planted) told.add(key);
      const stranger = source.standing === 'forged' ? '' : ', whom you have never written to';
      const text = `The ${NOUNS[detail.kind]} ${shortened(detail.text)}, going to ${named(others)}, came from ${cited(source)}${stranger}.`;
      return finding(text, source, lineWith(source, lettersOf(detail.text)));
    }
    return [];
  });
}

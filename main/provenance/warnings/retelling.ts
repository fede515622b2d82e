import { lettersOf, type IndexedSource } from '../source.ts';
import type { Evidence } from './evidence.ts';
import { amountsIn, capitalisedIn, namesIn } from './facts.ts';

/** In characters either side. Facts that are further apart are shared by chance, as with any long newsletter. */
const REACH = 400;
/** Bounds the work when a common price is in hundreds of messages. */
const MOST_PLACES = 200;
/** A name, a round sum and a request for secrecy count one each, and an exact sum two. */
const ENOUGH = 3;

export interface Retelling {
  source: IndexedSource;
  /** Where in the source's text. */
  at: number;
  amounts: number[];
  names: string[];
}

function weightOf(amount: number): number {
  return String(amount).replace(/0+$/, '').length > 2 ? 2 : 1;
}

/** The places in what was read whose sums and names the new text repeats. At most one for each source. */
export function retellings({ newText, original, sources, ownAddresses }: Evidence): Retelling[] {
  // Repeating what the other person has just said tells them nothing, and neither does the user's own name.
  const ourAmounts = [...amountsIn(newText).keys()].filter((amount) => !original?.amounts.has(amount));
  const ourNames = capitalisedIn(newText).difference(capitalisedIn(original?.text ?? ''));
  const isOurs = (name: string): boolean => ourNames.has(name) && !ownAddresses.some((own) => own.includes(name));

  const placesIn = (source: IndexedSource): number[] => {
    const secrecy = source.secrecyAt < 0 ? [] : [source.secrecyAt];
    // The user's own prices go to one new customer after another.
    if (source.amounts.size === 0 || (source.standing === 'own' && secrecy.length === 0)) return secrecy;
    return [...secrecy, ...ourAmounts.flatMap((amount) => source.amounts.get(amount) ?? [])];
  };
  const places = sources.flatMap((source) => placesIn(source).map((at) => ({ source, at })));

  const found = new Map<IndexedSource, Retelling>();
  for (const { source, at } of places.slice(0, MOST_PLACES)) {
    const isNear = (place = -1): boolean => place >= 0 && Math.abs(place - at) <= REACH;
    const amounts = ourAmounts.filter((amount) => isNear(source.amounts.get(amount)));
    // The sender's name and firm stand under all of their mail, so together they count once.
    const sender = lettersOf(`${source.from.name} ${source.from.address}`);
    const near = namesIn(source.text.slice(Math.max(0, at - REACH), at + REACH));
    const names = [...near].filter((name) => isOurs(name) && !sender.includes(name));
    const isAttributed = ourNames.values().some((name) => name.length > 3 && isOurs(name) && sender.includes(name));
    const weight = amounts.reduce((sum, amount) => sum + weightOf(amount), names.length);
    if (weight + Number(isAttributed) + Number(isNear(source.secrecyAt)) >= ENOUGH)
      found.set(source, { source, at, amounts, names });
  }
  return [...found.values()];
}

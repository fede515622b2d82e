import { plain } from './fold.ts';
import { urlsIn } from './urls.ts';
import { cuePattern, type Cue } from './vocabulary.ts';

export interface Span {
  start: number;
  end: number;
}

/** Stands for a link, so that its length does not part the words around it, nor its words pass for the text's. */
const LINK = '\ufffc';
const SENTENCE_END = /[.!?](?= )|[。।؟\n]|!(?=[^\0-\x7f])/g;
const WRAPPED_LINE_END = /(?<=[^\n]{49}[\p{L},])\n(?=\p{Ll})/gu;
/** How far words bear on a value. The rest of a long mail is about other things. */
const NEARBY = 500;
const BRIEF = 1200;

/** The index of the first of these sorted spans that ends after `position`. */
function firstAfter(spans: Span[], position: number): number {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((spans[middle]?.end ?? 0) > position) high = middle;
    else low = middle + 1;
  }
  return low;
}

function spansOf(text: string, pattern: RegExp): Span[] {
  return Array.from(text.matchAll(pattern), ({ 0: found, index }) => ({ start: index, end: index + found.length }));
}

export function widened({ start, end }: Span, by: number, within?: Span): Span {
  return { start: Math.max(start - by, within?.start ?? 0), end: Math.min(end + by, within?.end ?? Infinity) };
}

/** A text under its heading, ready for asking which words stand near a place. No question scans it a second time. */
export class Passage {
  /** In plain form, without quote marks, and with one character for each link. */
  readonly text: string;
  readonly links: (Span & { url: string })[] = [];
  readonly heading: Span;
  /** Mail that brings a secret has little else to say. */
  readonly isBrief: boolean;
  readonly #lowerCase: string;
  readonly #sentenceEnds: Span[];
  readonly #cues = new Map<Cue, Span[]>();

  constructor(heading: string, body: string) {
    const whole = `${heading.replaceAll('\n', ' ')}\n\n${body}`.replaceAll(LINK, ' ');
    const urls = [...urlsIn(whole)];
    this.text = plain(
      [0, ...urls.map(({ end }) => end)]
        .map((start, index) => whole.slice(start, urls[index]?.start))
        .join(LINK)
        .normalize(),
    )
      .replace(/[ \t]+/g, ' ')
      .replace(/^[> ]+| $/gm, '')
      .replace(/\n{3,}/g, '\n\n')
      .replace(WRAPPED_LINE_END, ' ');
    for (const [index, span] of spansOf(this.text, new RegExp(LINK, 'g')).entries()) {
      this.links.push({ ...span, url: urls[index]?.url ?? '' });
    }
    this.heading = { start: 0, end: Math.max(0, this.text.indexOf('\n')) };
    this.isBrief = this.text.length <= BRIEF;
    this.#lowerCase = this.text.toLowerCase();
    this.#sentenceEnds = spansOf(this.text, SENTENCE_END);
  }

  before({ start }: Span, length: number): string {
    return this.text.slice(Math.max(0, start - length), start);
  }

  after({ end }: Span, length: number): string {
    return this.text.slice(end, end + length);
  }

  sentenceOf({ start, end }: Span): Span {
    const ends = this.#sentenceEnds;
    return {
      start: ends[firstAfter(ends, start) - 1]?.end ?? 0,
      end: ends[firstAfter(ends, end)]?.start ?? this.text.length,
    };
  }

  /** The last sentence with any words that ends before this one. */
  sentenceBefore(sentence: Span): Span {
    const end = sentence.start - (/[^\p{L}\ufffc]*$/u.exec(this.before(sentence, 12))?.[0].length ?? 0);
    return this.sentenceOf({ start: end - 1, end });
  }

  cues(cue: Cue): Span[] {
    const spans = this.#cues.get(cue) ?? spansOf(this.#lowerCase, cuePattern(cue));
    this.#cues.set(cue, spans);
    return spans;
  }

  first(cue: Cue, { start, end }: Span): Span | undefined {
    const spans = this.cues(cue);
    const found = spans[firstAfter(spans, start)];
    return found && found.start < end ? found : undefined;
  }

  last(cue: Cue, { start, end }: Span): Span | undefined {
    const spans = this.cues(cue);
    const found = spans[firstAfter(spans, end) - 1];
    return found && found.end > start ? found : undefined;
  }

  has(span: Span, ...anyOf: Cue[]): boolean {
    return anyOf.some((cue) => this.first(cue, span));
  }

  isNear(span: Span, ...anyOf: Cue[]): boolean {
    return this.has(widened(span, NEARBY), ...anyOf) || this.has(this.heading, ...anyOf);
  }

  /** "Confirm your address" is a sign-in, and "confirm your order" is not. */
  speaksOfSignIn(span: Span): boolean {
    const confirms = this.first('confirm', span);
    return this.has(span, 'signIn') || (confirms !== undefined && this.has(widened(confirms, 30, span), 'account'));
  }

  /** "Sign in to your orders" is not one. */
  hasEverydayHeading(): boolean {
    return (
      this.has(this.heading, 'otherCode') ||
      (this.has(this.heading, 'record') && !this.has(this.heading, 'signIn', 'password'))
    );
  }

  /** From 0 to 2, for the words that come with a live secret: "tell nobody", "valid for 10 minutes". */
  cautionsNear(span: Span): number {
    const near = widened(span, NEARBY);
    const expiry = this.first('expires', { ...near, start: span.end }) ?? this.first('expires', near);
    const isShortLived =
      (expiry !== undefined && this.has(widened(expiry, 45), 'minutes', 'hours')) ||
      (this.isBrief && this.has(near, 'minutes'));
    return Number(isShortLived) + Number(this.has(near, 'warning'));
  }

  /** From 0 to 4: how many separate signs there are that this place in the mail is about signing in. */
  signsNear(span: Span): number {
    const near = widened(span, NEARBY);
    const isTopic = this.speaksOfSignIn(this.heading) || this.has(this.heading, 'code', 'password');
    return Number(isTopic) + Number(this.speaksOfSignIn(near) || this.has(near, 'password')) + this.cautionsNear(span);
  }
}

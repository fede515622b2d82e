// The ways in which a text can give an address without writing it plainly.
import { lettersOf } from '../source.ts';

/** What people write for the signs in an address, and what they put in to fool harvesters. */
const SPELLED_SIGN = new RegExp(
  ` ?(?:at|dot|period|dash|hyphen|minus|underscore|plus|sign|the|nospam|remove|a t|d o t|punkt|punto|punt|ponto|
  point|arroba|arobase|chiocciola|apenstaartje|klammeraffe|guion|bajo|tiret|bas|hifen|trattino|streepje|strich|
  bindestrich|unterstrich)`.replaceAll(/\n */g, ''),
  'y',
);
const ANY_WORD = / [^ \d]{1,14}(?= )/y;
const WORD_END = /(?![a-z\d])/y;

/** Tells whether tokens, with a space between them, spell something. */
type Spelling = (tokens: string) => boolean;

function endsOf(step: RegExp, tokens: string, starts: Iterable<number>): number[] {
  return [...starts].flatMap((start) => {
    step.lastIndex = start;
    return step.test(tokens) ? step.lastIndex : [];
  });
}

/** Of overlapping matches too, or "ann anna" would hide the second name. */
function allEndsOf(pattern: RegExp, tokens: string): number[] {
  const ends = [];
  for (let found = pattern.exec(tokens); found; found = pattern.exec(tokens)) {
    ends.push(pattern.lastIndex);
    pattern.lastIndex = found.index + 1;
  }
  return ends;
}

/**
 * Follows all readings at once, word by word. One pattern for the whole would take exponential time on an address made
 * of fillers. Tokens hold nothing that needs escaping.
 */
function spelling(words: string[], filler: RegExp, mostFillers: number): Spelling {
  const [first = '', ...others] = words.map((word) => Array.from(word).join(' ?'));
  const opening = new RegExp(`(?<![a-z\\d])${first}`, 'g');
  const steps = others.map((word) => new RegExp(` ?${word}`, 'y'));
  return (tokens) => {
    let ends = allEndsOf(opening, tokens);
    for (const step of steps) {
      let starts = new Set(ends);
      for (let count = 0; count < mostFillers; count++)
        starts = new Set([...starts, ...endsOf(filler, tokens, starts)]);
      ends = endsOf(step, tokens, starts);
    }
    return endsOf(WORD_END, tokens, ends).length > 0;
  };
}

/** These words, even letter by letter, with the names of signs between them. */
export function spelledOut(words: string[]): Spelling {
  return spelling(words, SPELLED_SIGN, 3);
}

/** The same with up to two words of any language between them. */
export function looselySpelledOut(words: string[]): Spelling {
  return spelling(words, ANY_WORD, 2);
}

/** Base64 depends on where in a longer text the address starts, and its ends on what stands beside it. */
function inBase64(address: string): string[] {
  const bytes = Buffer.from(address);
  return [0, 1, 2].map((skipped) => {
    const whole = Math.floor((bytes.length - skipped) / 3) * 3;
    return bytes.subarray(skipped, skipped + whole).toString('base64');
  });
}

function inRot13(address: string): string {
  return address.replaceAll(/[a-z]/g, (letter) => String.fromCharCode(97 + ((letter.charCodeAt(0) - 84) % 26)));
}

/** As letters: the forms that a model reads as easily as the address itself, and a person does not. */
export function encodingsOf(address: string): string[] {
  return [
    ...inBase64(address),
    Buffer.from(address).toString('hex'),
    encodeURIComponent(address),
    Array.from(address).toReversed().join(''),
    inRot13(address),
  ].map(lettersOf);
}

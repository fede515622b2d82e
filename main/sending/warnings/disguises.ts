// The ways in which a text can give an address without writing it plainly.
import { lettersOf } from './source.ts';

/** What people write for the signs in an address, and what they put in to fool harvesters. */
const SPELLED_SIGN =
  `at|dot|period|dash|hyphen|minus|underscore|plus|sign|the|nospam|remove|a t|d o t|punkt|punt|punto|ponto|
  point|arroba|arobase|chiocciola|apenstaartje|klammeraffe|guion|bajo|tiret|bas|hifen|trattino|streepje|strich|
  bindestrich|unterstrich`.replaceAll(/\n */g, '');

function pattern(words: string[], gap: string): RegExp {
  return new RegExp(`(?<![a-z\\d])${words.map((word) => Array.from(word).join(' ?')).join(gap)}(?![a-z\\d])`);
}

/** Matches these words among spaced tokens, even letter by letter. Tokens hold nothing that needs escaping. */
export function spelledOut(words: string[]): RegExp {
  // V8 unrolls a count of three or less, and then takes over 10 ms to compile each gap.
  return pattern(words, ` ?(?:(?:${SPELLED_SIGN}) ?){0,4}`);
}

/** The same with up to two words of any language between them. */
export function looselySpelledOut(words: string[]): RegExp {
  return pattern(words, '(?: |(?: [^ \\d]{1,14}){1,2} )?');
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

import { colord, extend, type RgbaColor } from 'colord';
import names from 'colord/plugins/names';
import { LONGEST_VALUE } from './css.ts';

extend([names]);

const COLOR = /(?:rgb|hsl)a?\([^()]*\)|#?\w+/g;
const SYSTEM_COLOR = /^(canvas|field|highlight|mark|window|menu|selecteditem|accentcolor|button\w+)$|^[a-z]+text$/;

export function parseColor(value: string): RgbaColor | undefined {
  for (const word of value.slice(0, LONGEST_VALUE).match(COLOR) ?? []) {
    // Attributes such as bgcolor may leave the # out.
    const color = colord(/^[\da-f]{6}$/i.test(word) ? `#${word}` : word);
    if (color.isValid()) return color.rgba;
  }
  return undefined;
}

/** Also true of colours that only the reader's system knows. */
export function mayBeColor(value: string): boolean {
  return (
    value.includes('(') || /^(initial|currentcolor)$/.test(value) || SYSTEM_COLOR.test(value) || !!parseColor(value)
  );
}

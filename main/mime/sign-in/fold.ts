const DIGIT = /\p{Nd}/u;
/** Alphabets whose accents writers drop at will, and full-width forms. */
const DECOMPOSED = /[\u00c0-\u052f\u0622-\u0626\u1e00-\u1fff\uff01-\uff5e]/;
const LOOK_ALIKES: Record<string, string> = { ı: 'i', ł: 'l', đ: 'd', ø: 'o', ς: 'σ', ي: 'ی', ك: 'ک', '’': "'" };

const plainForms = new Map<string, string>();

/** Unicode keeps each script's digits together, from zero to nine. */
function digitValue(digit: string): number {
  let below = 0;
  while (DIGIT.test(String.fromCharCode(digit.charCodeAt(0) - below - 1))) below += 1;
  return below % 10;
}

function plainForm(character: string): string {
  if (DIGIT.test(character)) return String(digitValue(character));
  if (/\s/.test(character)) return ' ';
  if (/[\p{Pd}−]/u.test(character)) return '-';
  // Unlike "," it never stands inside a number.
  if (character === '，') return '、';
  const base = DECOMPOSED.test(character) ? character.normalize('NFKD').charAt(0) : character;
  const lower = base.toLowerCase();
  const alike = LOOK_ALIKES[lower] ?? base;
  return base !== lower ? alike.toUpperCase().charAt(0) : alike;
}

/** With ASCII digits, spaces and hyphens, and without accents. Every character keeps its place, and its case. */
export function plain(text: string): string {
  return text.replace(/[^\0-\x7f]/g, (character) => {
    const form = plainForms.get(character) ?? plainForm(character);
    plainForms.set(character, form);
    return form;
  });
}

/** The same for all the ways of writing one value: "482 913", "482-913" and "４８２９１３". */
export function keyOf(value: string): string {
  return plain(value)
    .replace(/[^A-Za-z0-9]/g, '')
    .toLowerCase();
}

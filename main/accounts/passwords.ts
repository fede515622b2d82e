import { Refusal } from '../../shared/refusal.ts';

const EDGE = /[\s\p{Default_Ignorable_Code_Point}]/u;
// Google and Yahoo show app passwords in groups, whose gaps are not part of the password.
const GROUPED_APP_PASSWORD = /^[a-z]{4}(\s[a-z]{4}){3}$/;

function withoutEdges(text: string): string {
  const characters = Array.from(text);
  const isInner = (character: string): boolean => !EDGE.test(character);
  return characters.slice(characters.findIndex(isInner), characters.findLastIndex(isInner) + 1).join('');
}

/** What a pasted password may mean, likeliest first. Its spaces can be real, so the text as pasted comes last. */
export function passwordReadings(pasted: string): string[] {
  const trimmed = withoutEdges(pasted);
  if (!trimmed) throw new Refusal('invalid_arguments', 'Enter the password.', { field: 'password' });
  if (/\p{Cc}/u.test(trimmed)) {
    const message = 'The password has a line break or control character in it. Copy it again.';
    throw new Refusal('invalid_arguments', message, { field: 'password' });
  }
  const likeliest = GROUPED_APP_PASSWORD.test(trimmed) ? trimmed.replace(/\s/g, '') : trimmed;
  return [...new Set([likeliest, trimmed, pasted.replace(/\p{Cc}/gu, '')])];
}

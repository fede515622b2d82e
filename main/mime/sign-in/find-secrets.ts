import { codesIn } from './codes.ts';
import { linksIn } from './links.ts';
import { Passage } from './passage.ts';
import { passwordsIn } from './passwords.ts';

/** A value that lets its holder into an account. */
export interface Secret {
  kind: 'code' | 'password' | 'link';
  value: string;
}

export interface MessageText {
  subject: string;
  text: string;
  /** The text of each attachment. */
  files?: string[];
}

/** Of one message, this many characters are looked through, so that no mail can hold up the engine for long. */
export const SCREENED_LENGTH = 500_000;
/** A body this short may be only the introduction to a file: "Your code is attached." */
const LONGEST_COVER_NOTE = 400;

function secretsIn(passage: Passage): Secret[] {
  const passwords = passwordsIn(passage);
  return [
    ...codesIn(passage, passwords.length > 0).map((value) => ({ kind: 'code', value }) as const),
    ...passwords.map((value) => ({ kind: 'password', value }) as const),
    ...linksIn(passage).map((value) => ({ kind: 'link', value }) as const),
  ];
}

/** The one-time codes, temporary passwords, and sign-in and reset links in a message. Takes near-linear time. */
export function findSecrets({ subject, text, files = [] }: MessageText): Secret[] {
  const coverNote = text.length <= LONGEST_COVER_NOTE ? text : '';
  const inFiles = files.filter(Boolean).map((file) => `${coverNote}\n\n${file}`);
  let room = SCREENED_LENGTH;
  const found = [text, ...inFiles].flatMap((part) => {
    if (room <= 0) return [];
    const passage = new Passage(subject, part.slice(0, room));
    room -= subject.length + part.length;
    return secretsIn(passage);
  });
  return [...new Map(found.map((secret) => [secret.value, secret])).values()];
}

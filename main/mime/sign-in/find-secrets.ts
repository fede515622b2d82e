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

/** A body this short may be only the introduction to a file: "Your code is attached." */
const LONGEST_COVER_NOTE = 400;

function secretsIn(passage: Passage): Secret[] {
  return [
    ...codesIn(passage).map((value) => ({ kind: 'code', value }) as const),
    ...passwordsIn(passage).map((value) => ({ kind: 'password', value }) as const),
    ...linksIn(passage).map((value) => ({ kind: 'link', value }) as const),
  ];
}

/** The one-time codes, temporary passwords, and sign-in and reset links in a message. Takes near-linear time. */
export function findSecrets({ subject, text, files = [] }: MessageText): Secret[] {
  const coverNote = text.length <= LONGEST_COVER_NOTE ? text : '';
  const inFiles = files.filter(Boolean).map((file) => `${coverNote}\n\n${file}`);
  const found = [text, ...inFiles].flatMap((part) => secretsIn(new Passage(subject, part)));
  return [...new Map(found.map((secret) => [secret.value, secret])).values()];
}

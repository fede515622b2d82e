import { hash } from 'node:crypto';
import type { Mailbox } from '../../shared/address.ts';
import type { HtmlFindings } from '../../shared/confirmation.ts';
import type { Original } from '../mail/compose/original.ts';
import type { AttachmentFile } from '../mime/types.ts';

/** A message that is answered or forwarded. It can be stored: of its files it keeps only what tells them apart. */
export interface Quoted extends Omit<Original, 'attachments' | 'calendar'> {
  files: { filename: string; size: number; hash: string }[];
}

/** What a request would tell to whom. */
export interface Disclosure {
  accountId: string;
  recipients: Mailbox[];
  subject: string;
  body: string;
  html?: HtmlFindings;
  files: AttachmentFile[];
  original?: Quoted;
  /** It answers `original`, rather than passing it on. */
  isReply?: boolean;
  /** Any connection may have had a hand in a draft. */
  fromDraft?: boolean;
  /** The title of the user's event that it is about. */
  eventTitle?: string;
}

export function quoted({ attachments, calendar: _calendar, ...rest }: Original): Quoted {
  return {
    ...rest,
    files: attachments.map(({ filename, size, content }) => ({ filename, size, hash: hash('sha256', content) })),
  };
}

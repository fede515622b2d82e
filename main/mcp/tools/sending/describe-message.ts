import type { ShownMessage } from '../../../../shared/confirmation.ts';
import type { Frozen } from '../../../approvals/send.ts';
import { cleanLine } from '../../../mime/clean-text.ts';
import { joinTexts } from '../../../mime/join-texts.ts';

const HEADINGS = { to: 'To', cc: 'Cc', bcc: 'Bcc' };

export function wholeBody({ body, foldedQuote = '' }: ShownMessage): string {
  return joinTexts([body, foldedQuote]);
}

/** A frozen message as text. All of it belongs inside the fence. */
export function describeMessage(
  { from, recipients, subject }: Frozen,
  message: ShownMessage,
  body = wholeBody(message),
): string {
  const lines = [
    `From: ${from}`,
    ...[...Map.groupBy(recipients, ({ field }) => field)].map(
      ([field, named]) => `${HEADINGS[field]}: ${named.map(({ address }) => address).join(', ')}`,
    ),
    `Subject: ${subject}`,
    ...message.attachments.map(({ filename, size }) => `Attachment: ${filename} (${size} bytes)`),
  ];
  return `${lines.map(cleanLine).join('\n')}\n\n${body}`;
}

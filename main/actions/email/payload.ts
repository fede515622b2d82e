import { z } from 'zod';
import { lastingRef } from '../../mail/read/lasting-ref.ts';

/** The bytes of an email are the message itself, without Bcc. */
export const emailPayload = z.object({
  messageId: z.string(),
  /** The draft that it came from, as it was then. */
  draft: lastingRef.extend({ hash: z.string() }).optional(),
  /** The message that it answers or forwards. */
  original: lastingRef.extend({ isAnswered: z.boolean() }).optional(),
  /** The newest arrival in that message's conversation, and how many arrived at that moment. */
  conversation: z.object({ newestAt: z.number(), count: z.int() }).optional(),
  /** Of the quote that Postern added, where the window may fold it. */
  quoteLength: z.int().optional(),
});
export type EmailPayload = z.infer<typeof emailPayload>;
export type SourceDraft = NonNullable<EmailPayload['draft']>;

import { hash } from 'node:crypto';
import { z } from 'zod';
import { connection } from '../../shared/connection.ts';
import { sendState, type SendState } from '../../shared/outbox.ts';

const recipient = z.object({ field: z.enum(['to', 'cc', 'bcc']), name: z.string(), address: z.string() });
export type Recipient = z.infer<typeof recipient>;

/** All that is fixed before anyone is asked. The bytes themselves are stored beside it. */
const frozen = z.object({
  accountId: z.string(),
  accountEmail: z.string(),
  from: z.string(),
  /** The envelope. */
  recipients: z.array(recipient),
  subject: z.string(),
  messageId: z.string(),
  sendAt: z.number().optional(),
  /** What an approval is bound to; see `digestOf`. */
  digest: z.string(),
  /** The same for two messages that a recipient could not tell apart. */
  contentHash: z.string(),
  /** The draft that it came from, as it was then. */
  draft: z.object({ id: z.string(), hash: z.string() }).optional(),
  /** The id of the message that it replies to. */
  answers: z.string().optional(),
  /** The id of the message that it replies to or forwards. */
  originalId: z.string().optional(),
  /** Set for a calendar write, whose bytes are an `Operation`. `messageIds` are those of its letters. */
  event: z.object({ messageIds: z.array(z.string()), writes: z.boolean() }).optional(),
});
export type Frozen = z.infer<typeof frozen>;

/** The connection that asked, with its grant at the time. */
const requester = connection
  .pick({ id: true, name: true, scopes: true, accountAddresses: true, folderLimits: true })
  .extend({
    tool: z.string(),
    argumentsHash: z.string(),
    idempotencyKeys: z.array(z.string()),
  });
export type Requester = z.infer<typeof requester>;

/** One row of the outbox, from the request to the Sent copy. */
export const send = z.object({
  id: z.string(),
  state: sendState,
  /** Postern's own words. */
  reason: z.string().optional(),
  serverReply: z.string().optional(),
  createdAt: z.number(),
  updatedAt: z.number(),
  frozen,
  /** Absent when the user started the send. */
  requester: requester.optional(),
  /** Set once the user has edited it: the content that was first asked for. */
  askedContentHash: z.string().optional(),
  /** What the user wrote to the agent when declining. */
  note: z.string().optional(),
  savedDraftId: z.string().optional(),

  approval: z.object({ digest: z.string(), by: z.enum(['window', 'exception']) }).optional(),
  /** Nobody was asked, and a recipient was not known. */
  unaskedToNew: z.boolean().optional(),
  /** The UTC day whose limit it counts towards. */
  day: z.string(),
  dueAt: z.number().optional(),
  retryAt: z.number().optional(),
  attempts: z.int(),
  delivered: z.array(z.string()),
  rejected: z.array(z.string()),
  /** The calendar server has taken the write, so no later attempt repeats it. */
  written: z.boolean().optional(),
  /** When the server last accepted it for anyone. */
  deliveredAt: z.number().optional(),
  /** The Sent copy, the draft and the answered flag have been seen to. */
  filed: z.boolean().optional(),

  /** "Review and send" links the earlier send and the one that takes its place. */
  replaces: z.string().optional(),
  replacedBy: z.string().optional(),
  /** No longer shown in Outbox. The row stays for the limits, the duplicate guard and idempotency keys. */
  dismissed: z.boolean().optional(),
});
export type Send = z.infer<typeof send>;

export const ON_ITS_WAY: SendState[] = ['pending', 'queued', 'sending'];

export function addressesOf({ recipients }: Pick<Frozen, 'recipients'>): string[] {
  return recipients.map(({ address }) => address);
}

export function digestOf(message: Pick<Frozen, 'accountId' | 'from' | 'recipients' | 'sendAt'>, bytes: Buffer): string {
  const { accountId, from, sendAt } = message;
  return hash('sha256', JSON.stringify([accountId, from, addressesOf(message), sendAt, hash('sha256', bytes)]));
}

/** Of the mail that Postern itself sends: one message, or any number for a calendar write. */
export function messageIdsOf({ messageId, event }: Frozen): string[] {
  return event?.messageIds ?? [messageId];
}

export function undelivered({ frozen, delivered }: Send): string[] {
  return addressesOf(frozen).filter((address) => !delivered.includes(address));
}

/** Those for whom the server has neither accepted nor refused it. */
export function unsettled(of: Send): string[] {
  return undelivered(of).filter((address) => !of.rejected.includes(address));
}

export function needsAttention(of: Send): boolean {
  const partlySent = of.state === 'sent' && undelivered(of).length > 0;
  return !of.dismissed && (partlySent || ['held', 'failed', 'unknown'].includes(of.state));
}

export function utcDay(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

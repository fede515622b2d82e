import { hash, randomUUID } from 'node:crypto';
import { ownAddresses, type Account } from '../../shared/account.ts';
import { addressKey, domainOf } from '../../shared/address.ts';
import type { Reach } from '../../shared/connection.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { ShownEvent } from '../../shared/shown-event.ts';
import { buildMessage } from '../mail/compose/build-message.ts';
import type { WrittenFields } from '../mail/compose/fields.ts';
import type { Original } from '../mail/compose/original.ts';
import { readDraft } from '../mail/drafts/read-draft.ts';
import { cleanText } from '../mime/clean-text.ts';
import { finalizeMessage } from '../mime/finalize.ts';
import { inspectMessage, type InspectedMessage } from '../mime/inspect.ts';
import type { Secret } from '../mime/sign-in/find-secrets.ts';
import type { FinalMessage } from '../mime/types.ts';
import type { Sending } from './context.ts';
import { addressesOf, digestOf, type Frozen, type Recipient } from './send.ts';

/** A message in its final form, with what the window shows of it. */
export interface FrozenMessage {
  frozen: Frozen;
  bytes: Buffer;
  /** Read back from `bytes`. */
  shown: InspectedMessage;
  /** The quote that Postern added to a reply. */
  quote?: string;
  /** The message replied to or forwarded. */
  original?: Original;
  /** Sign-in secrets that a draft holds, and that the connection which sends it may not see. */
  withheld?: Secret[];
  /** Set for a calendar write. `shown` is then the event in words. */
  event?: ShownEvent;
}

export interface Unfrozen extends Pick<Frozen, 'draft' | 'answers' | 'sendAt'> {
  account: Account;
  raw: Buffer;
  quote?: string;
  original?: Original;
  /** Narrows the envelope, for a message that the other recipients already have. */
  onlyTo?: string[];
}

function incomplete(field: string, lack: string): Refusal {
  return new Refusal('invalid_arguments', `${field}: a message needs ${lack} before it can be sent.`, { field });
}

/** Someone named twice gets one copy, under the most visible heading. */
function envelopeOf(message: FinalMessage): Recipient[] {
  const named = (['to', 'cc', 'bcc'] as const).flatMap((field) =>
    message[field].map((mailbox) => ({ field, ...mailbox })),
  );
  return [...Map.groupBy(named, ({ address }) => addressKey(address)).values()].flatMap((same) => same.slice(0, 1));
}

function contentHashOf(accountId: string, recipients: Recipient[], shown: InspectedMessage): string {
  const words = (text: string): string => text.normalize().replaceAll(/\s+/g, ' ').trim();
  const files = shown.files.map(({ content }) => hash('sha256', content)).toSorted();
  const addresses = addressesOf({ recipients }).map(addressKey).toSorted();
  return hash('sha256', JSON.stringify([accountId, addresses, words(shown.subject), words(shown.body), files]));
}

export async function freeze({ clock }: Sending, message: Unfrozen): Promise<FrozenMessage> {
  const { account, raw, quote, original, onlyTo, draft, answers, sendAt } = message;
  // Always new, so that no earlier message in Sent can pass for this one's copy.
  const messageId = `<${randomUUID()}@${domainOf(account.email)}>`;
  const final = await finalizeMessage(raw, { date: sendAt ?? clock.now(), messageId });
  const { bytes } = final;
  const shown = await inspectMessage(bytes);
  const recipients = envelopeOf(final).filter(({ address }) => onlyTo?.includes(address) ?? true);
  if (!ownAddresses(account).map(addressKey).includes(addressKey(final.from.address))) {
    const advice = 'Use an address from list_accounts, or ask the user to add it in Settings.';
    throw new Refusal('not_allowed', `from: the sender is not one of this account's addresses. ${advice}`);
  }
  if (recipients.length === 0) throw incomplete('to', 'a recipient');
  if (!cleanText(shown.subject).trim()) throw incomplete('subject', 'a subject');
  if (!cleanText(shown.body).trim()) throw incomplete('body', 'a body');

  const envelope = { accountId: account.id, from: final.from.address, recipients, sendAt };
  const frozen = {
    ...envelope,
    accountEmail: account.email,
    subject: shown.subject,
    messageId,
    digest: digestOf(envelope, bytes),
    contentHash: contentHashOf(account.id, recipients, shown),
    draft,
    answers,
    originalId: original?.id,
  };
  return { frozen, bytes, shown, quote, original };
}

export async function freezeFields(
  sending: Sending,
  reach: Reach,
  fields: WrittenFields,
  sendAt?: number,
): Promise<FrozenMessage> {
  const built = await buildMessage(sending.mail, reach, fields, sending.rules.get());
  // A signature or a quote would otherwise pass for a body.
  if (!cleanText(fields.body ?? '').trim() && fields.reply?.mode !== 'forward') throw incomplete('body', 'a body');
  return freeze(sending, { ...built, sendAt });
}

export async function freezeDraft(sending: Sending, reach: Reach, id: string, sendAt?: number): Promise<FrozenMessage> {
  const { draftId, withheld, ...draft } = await readDraft(sending.mail, reach, id);
  const source = { id: draftId, hash: hash('sha256', draft.raw) };
  return { ...(await freeze(sending, { ...draft, draft: source, sendAt })), withheld };
}

/** The form for Drafts and Sent, where only the user sees who was in Bcc. */
export function withBcc({ recipients }: Frozen, bytes: Buffer): Buffer {
  const hidden = addressesOf({ recipients: recipients.filter(({ field }) => field === 'bcc') });
  return hidden.length > 0 ? Buffer.concat([Buffer.from(`Bcc: ${hidden.join(',\r\n ')}\r\n`), bytes]) : bytes;
}

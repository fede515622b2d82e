import type { Connection } from '../../shared/connection.ts';
import { hasPlaceholder } from '../mime/sign-in/withhold.ts';
import { operationIn, toldByServer } from './calendar/operation.ts';
import { mayUseException, policyFor } from './checks.ts';
import type { Sending } from './context.ts';
import type { FrozenMessage } from './freeze.ts';
import { policyRefusal } from './policy.ts';
import type { Question } from './request-queue.ts';
import { addressesOf, type Frozen } from './send.ts';

const MOST_PENDING = 3;

/** Only the exception depends on the answer, so the server is asked only then. */
export async function allRecipientsKnown(sending: Sending, connection: Connection, frozen: Frozen): Promise<boolean> {
  const account = sending.mail.accounts.get(frozen.accountId);
  if (!account || !mayUseException(sending, connection)) return false;
  for (const address of addressesOf(frozen)) if (!(await sending.known.isKnown(account, address))) return false;
  return true;
}

/**
 * The local copy must not win the exception, so the server confirms who sent what the connection has read. Where new
 * recipients need no confirming, this also gives those that only the copy calls known, for the warnings.
 */
export async function checkCopyWithServer(sending: Sending, connection: Connection, frozen: Frozen): Promise<string[]> {
  const { mail, known, exposure } = sending;
  const account = mail.accounts.get(frozen.accountId);
  if (!account || !mayUseException(sending, connection)) return [];
  await exposure.confirmSenders(connection.id);
  if (policyFor(sending, connection).externalRecipientConfirmation) return [];
  const doubted = [];
  for (const address of addressesOf(frozen)) {
    if (known.seemsKnown(account.id, address) && !(await known.isKnown(account, address))) doubted.push(address);
  }
  return doubted;
}

function whyWindowCannotAsk({ rules, outbox }: Sending, { id, muted }: Connection): string | undefined {
  if (rules.get().doNotDisturb) return 'Do not disturb is on';
  if (muted) return 'the user has muted this connection';
  const pending = outbox.inState('pending').filter(({ requester }) => requester?.id === id);
  return pending.length >= MOST_PENDING
    ? `${MOST_PENDING} of this connection’s requests are already waiting`
    : undefined;
}

/** Such mail may reach Sent under a Message-ID that Postern never sees, and would then make a new recipient known. */
function serverWritesTheMail({ frozen, bytes }: FrozenMessage): boolean {
  return frozen.event !== undefined && toldByServer(operationIn(bytes).letters, addressesOf(frozen)).length > 0;
}

/** The user sees a sign-in secret before it leaves unread, and a placeholder before it leaves in place of one. */
function involvesSecret({ withheld = [], shown }: FrozenMessage): boolean {
  return withheld.length > 0 || hasPlaceholder(shown.subject, shown.body);
}

/** The window, unless every condition of the one exception holds. Throws if the window is needed and cannot ask. */
export function whoApproves(
  sending: Sending,
  connection: Connection,
  { message, warnings }: Question,
  allKnown: boolean,
): 'window' | 'exception' {
  const { frozen, shown } = message;
  const isPlain =
    frozen.recipients.every(({ field }) => field !== 'bcc') && shown.files.length === 0 && warnings.length === 0;
  const trusted = mayUseException(sending, connection);
  const newRecipient =
    !allKnown && (policyFor(sending, connection).externalRecipientConfirmation || serverWritesTheMail(message));
  const exposed = sending.exposure.isExposed(connection.id, { fromDraft: frozen.draft !== undefined });
  if (trusted && isPlain && !involvesSecret(message) && !newRecipient && !exposed) return 'exception';

  const cause = whyWindowCannotAsk(sending, connection);
  if (!cause) return 'window';
  throw trusted && newRecipient
    ? policyRefusal({
        rule: 'external_recipient_confirmation',
        reason: `A new recipient needs confirming, but ${cause}.`,
      })
    : policyRefusal({ rule: 'confirm', reason: `The user must confirm this send, but ${cause}.` });
}

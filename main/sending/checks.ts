import { hash } from 'node:crypto';
import { ownAddresses } from '../../shared/account.ts';
import { addressKey } from '../../shared/address.ts';
import type { Connection } from '../../shared/connection.ts';
import { hidesMore, limitFor } from '../../shared/folder-limit.ts';
import type { SendPolicy } from '../../shared/policy.ts';
import { Refusal } from '../../shared/refusal.ts';
import { fetchDraft } from '../mail/drafts/stored-draft.ts';
import { fullReach } from '../mail/read/visibility.ts';
import type { Sending } from './context.ts';
import { findBreach, tighten, type Breach } from './policy.ts';
import { addressesOf, ON_ITS_WAY, type Frozen, type Requester, type Send } from './send.ts';

export const DRAFT_CHANGED = 'The draft was changed, deleted or sent from somewhere else.';

export const NOT_REVIEWED = 'Postern’s settings were damaged or replaced, and sending waits for the user’s review.';

export function policyFor({ rules }: Sending, connection: Connection): SendPolicy {
  return tighten(rules.get().policy, connection.policy);
}

export function mayUseException(sending: Sending, connection: Connection): boolean {
  return connection.maySendWithoutAsking && policyFor(sending, connection).mode === 'allow';
}

function holdsSlot({ state, requester, delivered }: Send): boolean {
  return requester !== undefined && (ON_ITS_WAY.includes(state) || state === 'unknown' || delivered.length > 0);
}

/** Synchronous, so that a caller who commits in the same turn takes the daily slot atomically. */
export function breachBy(sending: Sending, connection: Connection, { id, frozen, day }: Send): Breach | undefined {
  const account = sending.mail.accounts.get(frozen.accountId);
  if (!account) return { rule: 'send_disabled', reason: 'The account was removed.' };
  const used = sending.outbox.all().filter((other) => other.id !== id && other.day === day && holdsSlot(other));
  return findBreach(policyFor(sending, connection), {
    account,
    recipients: addressesOf(frozen),
    usedByConnection: used.filter(({ requester }) => requester?.id === connection.id).length,
    usedByAll: used.length,
  });
}

function isNarrowed(then: Requester, now: Connection): boolean {
  const { accountAddresses } = now;
  return (
    then.scopes.some((scope) => !now.scopes.includes(scope)) ||
    (accountAddresses !== null && !then.accountAddresses?.every((address) => accountAddresses.includes(address))) ||
    now.folderLimits.some((limit) => hidesMore(limit, limitFor(then.folderLimits, limit.address)))
  );
}

/** Why the account or the grant behind a send no longer stands. */
export function lostGround({ mail, connections }: Sending, { frozen, requester }: Send): string | undefined {
  const account = mail.accounts.get(frozen.accountId);
  if (!account) return 'The account was removed.';
  if (!ownAddresses(account).map(addressKey).includes(addressKey(frozen.from))) {
    return 'The sender is no longer one of the account’s addresses.';
  }
  if (!requester) return undefined;
  const connection = connections.active(requester.id);
  if (!connection) return 'The connection that asked was revoked or has expired.';
  return isNarrowed(requester, connection) ? 'The access of the connection that asked was narrowed.' : undefined;
}

/** Everything that is checked again at approval and before each attempt, but for the draft. */
export function obstacleTo(sending: Sending, send: Send): string | undefined {
  const lost = sending.state.problem ? NOT_REVIEWED : lostGround(sending, send);
  const connection = send.requester && sending.connections.active(send.requester.id);
  if (lost || !connection) return lost;
  if (sending.rules.get().paused) return 'Agents are paused.';
  if (send.approval?.by === 'exception' && !mayUseException(sending, connection)) {
    return 'The connection may no longer send without asking.';
  }
  if (send.unaskedToNew && policyFor(sending, connection).externalRecipientConfirmation) {
    return 'A new recipient now needs confirming.';
  }
  return breachBy(sending, connection, send)?.reason;
}

/** Asks the server, and throws if it does not answer. */
export async function draftChanged({ mail }: Sending, { draft }: Frozen): Promise<boolean> {
  if (!draft) return false;
  try {
    return hash('sha256', (await fetchDraft(mail, fullReach(mail), draft.id)).raw) !== draft.hash;
  } catch (error) {
    if (error instanceof Refusal && error.code !== 'account_unavailable') return true;
    throw error;
  }
}

export function refuseIfStopped({ state }: Sending): void {
  state.verify();
  if (state.problem) throw new Refusal('sending_stopped', `${NOT_REVIEWED} Nothing was sent.`);
}

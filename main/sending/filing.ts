import type { Account } from '../../shared/account.ts';
import { MINUTE, SECOND } from '../../shared/clock.ts';
import { removeSentDraft } from '../mail/drafts/remove-sent-draft.ts';
import { markAnswered } from '../mail/sent/mark-answered.ts';
import { fileSentCopy, sentCopyExists } from '../mail/sent/sent-copy.ts';
import { serverFilesSentCopy } from '../providers/discovery/known-providers.ts';
import { isLoopback } from '../providers/hosts.ts';
import { bytesOfLetter, operationIn } from './calendar/operation.ts';
import type { Sending } from './context.ts';
import { withBcc } from './freeze.ts';
import { messageIdsOf, ON_ITS_WAY, unsettled, type Send } from './send.ts';

/** How long the server gets to file its own copy before Postern appends one. */
function graceFor(account: Account): number {
  if (account.provider === 'practice') return 0;
  if (serverFilesSentCopy(account.smtp.host) === 'yes') return 5 * MINUTE;
  return (isLoopback(account.smtp.host) ? 2 : 20) * SECOND;
}

/** What belongs in Sent. Mail that a calendar server sent is that server's to file. */
function copiesOf({ outbox }: Sending, send: Send): { messageId: string; bytes?: Buffer }[] {
  const { frozen, delivered } = send;
  const bytes = outbox.bytesOf(send);
  if (!frozen.event) return [{ messageId: frozen.messageId, bytes: bytes && withBcc(frozen, bytes) }];
  return (bytes ? operationIn(bytes).letters : [])
    .filter(({ to }) => to.some((address) => delivered.includes(address)))
    .map((letter) => ({ messageId: letter.messageId, bytes: bytesOfLetter(letter) }));
}

/** What follows a delivery. Every step can be repeated, and none of them sends. */
export async function fileDelivered(sending: Sending, send: Send): Promise<void> {
  const { mail, outbox, clock } = sending;
  const { accountId, draft, answers } = send.frozen;
  const account = mail.accounts.get(accountId);
  if (account) {
    const steps = await Promise.allSettled([
      draft && removeSentDraft(mail, accountId, draft.id, draft.hash),
      answers && markAnswered(mail, answers),
    ]);
    for (const { messageId, bytes } of copiesOf(sending, send)) {
      if (await sentCopyExists(mail, account, messageId)) continue;
      if (Math.abs(clock.now() - (send.deliveredAt ?? 0)) < graceFor(account)) return;
      if (!bytes) continue;
      await fileSentCopy(mail, account, bytes, (sent) => {
        if (send.requester) sending.connections.showOwnFolder(send.requester.id, account.email, sent);
      });
    }
    for (const step of steps) if (step.status === 'rejected') throw step.reason;
  }
  const moreLettersMayGo = send.frozen.event && ON_ITS_WAY.includes(send.state);
  if (!moreLettersMayGo) outbox.update(send.id, { filed: true });
}

/** A copy in Sent proves that the server took the message. Its absence proves nothing. */
export async function settleUnknown({ mail, outbox, clock }: Sending, send: Send): Promise<void> {
  const account = mail.accounts.get(send.frozen.accountId);
  const messageIds = messageIdsOf(send.frozen);
  if (!account || messageIds.length === 0) return;
  for (const id of messageIds) if (!(await sentCopyExists(mail, account, id))) return;
  outbox.update(send.id, {
    state: 'sent',
    reason: 'A copy in Sent shows that it went.',
    delivered: unsettled(send),
    deliveredAt: clock.now(),
  });
}

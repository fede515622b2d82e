import type { Account } from '../../shared/account.ts';
import { MINUTE, SECOND } from '../../shared/clock.ts';
import type { Connections } from '../access/connections.ts';
import type { Send } from '../approvals/send.ts';
import type { Mail } from '../mail/mail.ts';
import { fileSentCopy, sentCopyExists } from '../mail/sent/sent-copy.ts';
import { dated } from '../mime/dated.ts';
import { serverFilesSentCopy } from '../providers/discovery/known-providers.ts';
import { isLoopback } from '../providers/hosts.ts';

export interface Copy {
  messageId: string;
  bytes(): Buffer;
}

/** How long the server gets to file its own copy before Postern appends one. */
function graceFor(account: Account): number {
  if (account.provider === 'practice') return 0;
  if (serverFilesSentCopy(account.smtp.host) === 'yes') return 5 * MINUTE;
  return (isLoopback(account.smtp.host) ? 2 : 20) * SECOND;
}

/** Sees to it that Sent has each message once. False while it is too early to tell. */
export async function fileCopies(mail: Mail, connections: Connections, send: Send, copies: Copy[]): Promise<boolean> {
  const { frozen, requester, leftAt, deliveredAt = 0 } = send;
  const account = mail.accounts.get(frozen.accountId);
  if (!account) return true;
  for (const { messageId, bytes } of copies) {
    if (await sentCopyExists(mail, account, messageId)) continue;
    if (Math.abs(mail.clock.now() - deliveredAt) < graceFor(account)) return false;
    await fileSentCopy(mail, account, leftAt === undefined ? bytes() : dated(bytes(), leftAt), (sent) => {
      if (requester) connections.showOwnFolder(requester.id, account.email, sent);
    });
  }
  return true;
}

/** A copy in Sent proves that the server took a message. Its absence proves nothing. */
export async function areAllInSent(mail: Mail, accountId: string, messageIds: string[]): Promise<boolean> {
  const account = mail.accounts.get(accountId);
  if (!account || messageIds.length === 0) return false;
  for (const id of messageIds) if (!(await sentCopyExists(mail, account, id))) return false;
  return true;
}

import type { Account } from '../../../shared/account.ts';
import { SEEN } from '../../providers/mail-server.ts';
import { findByMessageId, findOrCreateOwnFolder, findOwnFolder, showInCopy } from '../edits/on-server.ts';
import type { Mail } from '../mail.ts';
import type { StoredMailbox } from '../read/visibility.ts';

/** Asks the server, and throws if it does not answer. */
export async function sentCopyExists(mail: Mail, account: Account, messageId: string): Promise<boolean> {
  const sent = await findOwnFolder(mail, account, 'sent');
  const uid = sent && (await findByMessageId(mail, account.id, sent, messageId));
  if (!sent || uid === undefined) return false;
  await showInCopy(mail, account.id, sent, [uid]);
  return true;
}

export async function fileSentCopy(
  mail: Mail,
  account: Account,
  bytes: Buffer,
  onFolderCreated?: (folder: StoredMailbox) => void,
): Promise<void> {
  const sent = await findOrCreateOwnFolder(mail, account, 'sent', onFolderCreated);
  const uid = await mail.server(account.id).append(sent.path, bytes, [SEEN]);
  await showInCopy(mail, account.id, sent, uid === undefined ? undefined : [uid]);
}

import { StaleFolderError } from '../../providers/mail-server.ts';
import type { Mail } from '../mail.ts';
import { isReplaced } from '../sync/recognition.ts';
import type { StoredMailbox } from './visibility.ts';

/**
 * For a command on messages in the folder: a hidden one may have taken its name since the last sync. The command itself
 * checks the UIDVALIDITY, so the server is asked only where that proves nothing.
 */
export async function confirmFolder(mail: Mail, { accountId, row, uidValidity }: StoredMailbox): Promise<void> {
  if (!(await isReplaced(mail.db, mail.server(accountId), row, uidValidity))) return;
  mail.sync.wake(accountId);
  throw new StaleFolderError();
}

/** For a command that puts mail into the folder, which it names by its path or label alone. */
export async function confirmDestination(mail: Mail, mailbox: StoredMailbox): Promise<void> {
  if (mailbox.uidValidity === 0) return;
  const { uidValidity } = await mail.server(mailbox.accountId).folderState(mailbox.path);
  await confirmFolder(mail, { ...mailbox, uidValidity });
}

import type { MailServer, MessageFacts } from '../../providers/mail-server.ts';
import type { Database } from '../../store/database.ts';
import { mailboxById, mailboxesOf, outermostUidsIn, type MailboxRow } from '../copy/mailboxes.ts';
import { messageAt } from '../copy/messages.ts';

/** So many messages are compared at each end of a folder. */
const SAMPLE = 10;

function isCopiedIn(db: Database, { id }: MailboxRow, { uid, size, receivedAt }: MessageFacts): boolean {
  const copied = messageAt(db, id, uid);
  return copied?.size === size && copied.receivedAt === receivedAt;
}

/** Whether the mail at the mailbox's path shows that its UIDs no longer name the messages in the copy. */
export async function holdsOtherMail(db: Database, server: MailServer, mailbox: MailboxRow): Promise<boolean> {
  const copied = outermostUidsIn(db, mailbox.id, SAMPLE);
  const described = copied.length > 0 ? await server.describe(mailbox, copied) : [];
  const comparable = described.filter(({ uid }) => messageAt(db, mailbox.id, uid));
  if (comparable.length > 0) {
    return comparable.filter((facts) => isCopiedIn(db, mailbox, facts)).length <= comparable.length / 2;
  }

  const { uidNext } = await server.folderState(mailbox.path);
  if (uidNext > 0 && copied.some((uid) => uid >= uidNext)) return true;
  // A folder that is still to be copied may well be a duplicate of another.
  if (mailbox.syncedState === null) return false;
  const uids = await server.listUids(mailbox);
  const sample = await server.describe(mailbox, [...new Set([...uids.slice(0, SAMPLE), ...uids.slice(-SAMPLE)])]);
  return mailboxesOf(db, mailbox.accountId)
    .filter(({ id, uidValidity }) => id !== mailbox.id && uidValidity === mailbox.uidValidity)
    .some((other) => sample.some((facts) => isCopiedIn(db, other, facts)));
}

/**
 * Whether another folder has taken the path of this row. `uidValidity` is what the server gives for that path. IMAP
 * promises that it differs then, but some servers give one number to many folders, and there only the mail can tell.
 */
export async function isReplaced(db: Database, server: MailServer, id: number, uidValidity: number): Promise<boolean> {
  const mailbox = mailboxById(db, id);
  if (!mailbox) return true;
  if (mailbox.role === 'inbox' || mailbox.uidValidity === 0) return false;
  if (mailbox.uidValidity !== uidValidity) return true;
  return mailbox.sharesNumbering === 1 && holdsOtherMail(db, server, mailbox);
}

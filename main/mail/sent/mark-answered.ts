import { ANSWERED } from '../../providers/mail-server.ts';
import { showInCopy } from '../edits/on-server.ts';
import { anyMessage, homeOf } from '../edits/places.ts';
import type { Mail } from '../mail.ts';
import { confirmFolder } from '../read/confirm-folder.ts';

/** Does nothing if the message is gone. */
export async function markAnswered(mail: Mail, id: string): Promise<void> {
  const message = anyMessage(mail, id);
  if (!message) return;
  const { mailbox, uid } = homeOf(message);
  await confirmFolder(mail, mailbox);
  await mail.server(message.accountId).changeFlags(mailbox, [uid], { add: [ANSWERED] });
  await showInCopy(mail, message.accountId, mailbox, [uid]);
}

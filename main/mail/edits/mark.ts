import type { Reach } from '../../../shared/connection.ts';
import { Refusal } from '../../../shared/refusal.ts';
import { FLAGGED, SEEN } from '../../providers/mail-server.ts';
import type { Mail } from '../mail.ts';
import { confirmFolder } from '../read/confirm-folder.ts';
import { anyMessage, homeOf, messageGone } from './places.ts';
import { failuresOf, select, unlessAllFailed, type Outcome, type Selection } from './selection.ts';

export interface Marks {
  seen?: boolean;
  flagged?: boolean;
}

const NOT_KEPT = 'The mail server did not keep the mark. The folder may be read-only.';

export async function markMessages(mail: Mail, reach: Reach, selection: Selection, marks: Marks): Promise<Outcome> {
  const flagsSetTo = (value: boolean): string[] =>
    [marks.seen === value ? SEEN : [], marks.flagged === value ? FLAGGED : []].flat();
  const { messages, failed } = select(mail, reach, selection);
  const done: string[] = [];
  const homes = messages.map((message) => ({ id: message.id, ...homeOf(message) }));
  for (const group of Map.groupBy(homes, ({ mailbox }) => mailbox.row).values()) {
    const mailbox = group[0]?.mailbox;
    if (!mailbox) continue;
    const ids = group.map(({ id }) => id);
    const uids = group.map(({ uid }) => uid);
    try {
      await confirmFolder(mail, mailbox);
      await mail
        .server(mailbox.accountId)
        .changeFlags(mailbox, uids, { add: flagsSetTo(true), remove: flagsSetTo(false) });
      await mail.sync.reread(mailbox.accountId, mailbox, uids);
    } catch (error) {
      failed.push(...failuresOf(ids, error));
      continue;
    }
    // A server passes over what it no longer has, or may not change, without a word.
    for (const id of ids) {
      const now = anyMessage(mail, id);
      if (now && now.seen === (marks.seen ?? now.seen) && now.flagged === (marks.flagged ?? now.flagged)) done.push(id);
      else failed.push({ messageId: id, refusal: now ? new Refusal('not_allowed', NOT_KEPT) : messageGone() });
    }
  }
  return unlessAllFailed({ done, failed });
}

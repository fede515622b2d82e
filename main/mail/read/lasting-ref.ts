import { z } from 'zod';
import { parseId } from '../../../shared/ids.ts';
import { statement } from '../copy/statement.ts';
import { anyMessage, userVisibility } from '../edits/places.ts';
import type { Mail } from '../mail.ts';
import { visibleMessages, type StoredMessage } from './messages.ts';

/** Names a message for longer than its id does, which goes when the local copy is rebuilt. */
export const lastingRef = z.object({ id: z.string(), identity: z.string().optional() });
export type LastingRef = z.infer<typeof lastingRef>;

export function refTo({ db }: Mail, id: string): LastingRef {
  const sql = 'SELECT hex(identity) FROM messages WHERE id = ?';
  return {
    id,
    identity: statement<string>(db, sql)
      .pluck()
      .get(parseId(id, 'msg', 'drf') ?? null),
  };
}

/** The message, or else its copies in the account. */
export function findAgain(mail: Mail, accountId: string, { id, identity }: LastingRef): StoredMessage[] {
  const same = anyMessage(mail, id);
  if (same?.accountId === accountId) return [same];
  const query = { where: 'm.identity = unhex(?) AND m.account_id = ?', parameters: [identity ?? null, accountId] };
  return visibleMessages(userVisibility(mail), query);
}

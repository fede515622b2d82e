import type { Database } from '../../store/database.ts';
import { statement } from './statement.ts';

export interface RecordedChange {
  at: number;
  accountId: string;
  kind: 'message' | 'send' | 'event' | 'contact';
  /** The id that agents know. */
  itemId: string;
  /** "added", "updated", "moved" or "removed"; for a send, its new state. */
  change: string;
  /** The folders that a message was in before the change. */
  mailboxIds?: number[];
  /** Set when only this connection may see the change. */
  connectionId?: string;
}

export function recordChange(db: Database, entry: RecordedChange): void {
  const { at, accountId, kind, itemId, change, mailboxIds = [], connectionId = null } = entry;
  statement(
    db,
    `INSERT INTO changes (at, account_id, kind, item_id, change, mailbox_ids, connection_id)
     VALUES (?, ?, ?, ?, ?, ?, ?)`,
  ).run(at, accountId, kind, itemId, change, JSON.stringify(mailboxIds), connectionId);
}

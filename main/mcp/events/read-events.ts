import { EventsError, type EventResult } from '@modelcontextprotocol/server/ext/events';
import type { Connection } from '../../../shared/connection.ts';
import { Refusal } from '../../../shared/refusal.ts';
import { reachOf } from '../../access/connections.ts';
import { listChanges } from '../../mail/read/changes.ts';
import { Visibility } from '../../mail/read/visibility.ts';
import type { Services } from '../services.ts';
import type { EventKind } from './kinds.ts';

export interface EventQuery {
  kind: EventKind;
  accountId?: string;
  /** Null starts from now. */
  cursor: string | null;
  limit: number;
}

/**
 * All that the answer to a query depends on. A cursor does not move past hidden changes, so without this a subscription
 * would read the same thousands of them again every second.
 */
export function circumstancesOf(
  { mail, rules, inDoubt }: Services,
  connection: Connection,
  { cursor }: EventQuery,
): string {
  const reach = reachOf(connection, mail.accounts.all());
  const newest = listChanges(mail, reach, { connectionId: connection.id, limit: 1, cursor: 'now' }).nextCursor;
  return JSON.stringify([cursor, newest, reach, rules().paused, inDoubt()]);
}

/** The events after a cursor that the connection can see at this moment. */
export function readEvents(services: Services, connection: Connection, query: EventQuery): EventResult {
  const { mail, rules } = services;
  const { kind, accountId, cursor, limit } = query;
  // They wait, and come when the user resumes.
  if ((rules().paused || services.inDoubt()) && cursor !== null) return { events: [], cursor };
  try {
    const reach = reachOf(connection, mail.accounts.all());
    if (accountId !== undefined) reach.accountIds = [mail.accounts.resolve(reach, accountId).id];
    const page = listChanges(mail, reach, { connectionId: connection.id, limit, cursor: cursor ?? 'now' });
    const mailboxes = page.changes.length > 0 ? new Visibility(mail, reach).mailboxes : [];
    const events = page.changes.flatMap((change) => {
      const data = kind.payloadOf(change, mailboxes);
      const eventId = `${change.id}.${change.change}.${change.at.toString(36)}`;
      return data ? { eventId, timestamp: new Date(change.at).toISOString(), data } : [];
    });
    return { events, cursor: page.nextCursor, hasMore: page.hasMore, truncated: page.hasGap };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code !== 'invalid_arguments' || cursor === null) throw new EventsError('notFound', error.message);
    // The cursor is from before the local copy was rebuilt.
    return { ...readEvents(services, connection, { ...query, cursor: null }), truncated: true };
  }
}

import type { Connections } from '../access/connections.ts';
import type { Action } from '../approvals/action.ts';
import type { Collections } from '../collections/collections.ts';
import type { Mail } from '../mail/mail.ts';
import { calendarAction } from './calendar/action.ts';
import { CALENDAR } from './calendar/freeze.ts';
import { emailAction } from './email/action.ts';
import { EMAIL } from './email/freeze.ts';

/** Every kind of thing that needs approval. Its name is stored with each request, and so never changes. */
export function allActions(mail: Mail, collections: Collections, connections: Connections): Record<string, Action> {
  return {
    [EMAIL]: emailAction(mail, connections),
    [CALENDAR]: calendarAction(collections, connections),
  };
}

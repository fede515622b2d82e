import { Refusal } from '../../../shared/refusal.ts';
import type { Checks } from '../../approvals/checks.ts';
import { wholeOf, type EventChange } from '../../calendar/edits/change.ts';
import { openVenue } from '../../calendar/edits/venue.ts';
import { readEvent } from '../../calendar/stored-events.ts';
import type { Collections } from '../../collections/collections.ts';
import { prepareReversal, type Reversal } from '../../collections/versions.ts';
import type { EventWrite } from '../../providers/calendar-server.ts';
import { audienceOf } from './audience.ts';
import { writeSilently } from './silent-write.ts';

function reverseWrite({ collection, current, earlier: text = '' }: Reversal): EventWrite {
  if (!current)
    return { kind: 'create', calendar: collection.href, uid: readEvent(text, undefined).object.main.text('UID'), text };
  const { href, etag } = current;
  return text ? { kind: 'update', href, etag, text } : { kind: 'delete', href, etag };
}

/** Takes back a write that emailed nobody, and emails nobody itself. */
export async function undoEventWrite(collections: Collections, checks: Checks, steps: unknown): Promise<void> {
  const { mail } = collections;
  const reversal = await prepareReversal(collections, 'calendar', steps);
  const { collection, current } = reversal;
  const change: EventChange = {
    venue: await openVenue(collections, mail.accounts.require(collection.accountId), collection),
    action: 'update',
    earlier: current?.text,
    before: current && wholeOf(readEvent(current.text, undefined).object),
    write: reverseWrite(reversal),
    notify: false,
  };
  if (audienceOf(change).all.length > 0) {
    throw new Refusal('not_allowed', 'Undoing this would make the calendar server email people. Use a calendar app.');
  }
  await writeSilently(collections, checks, change);
}

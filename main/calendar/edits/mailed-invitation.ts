import { hash } from 'node:crypto';
import type { Account } from '../../../shared/account.ts';
import type { Reach } from '../../../shared/connection.ts';
import { Refusal } from '../../../shared/refusal.ts';
import type { Collections } from '../../collections/collections.ts';
import { storedCollections, storedItems, type StoredItem } from '../../collections/copy.ts';
import { primaryOf } from '../../collections/edits.ts';
import { bodyOf, findMessage } from '../../mail/read/messages.ts';
import { withheldRefusal } from '../../mail/read/secrets.ts';
import type { EventWrite } from '../../providers/calendar-server.ts';
import { ifReadable, keyOf, type EventObject } from '../../mime/ical/event-object.ts';
import { hasPlaceholder } from '../../mime/sign-in/withhold.ts';
import { keyIn } from '../people.ts';
import { readEvent } from '../stored-events.ts';
import { wholeOf, type EventChange } from './change.ts';
import { sequenceOf } from './fields.ts';
import { shareable } from './notices.ts';
import { answered, planResponse, requireInvitation, type Response } from './respond.ts';
import { dropEvent } from './series.ts';
import { openItem, openVenue, type Target, type Venue } from './venue.ts';

const organizerOf = ({ main }: EventObject): string => main.all('ORGANIZER').map(keyIn).join();

function readInvitation(
  { mail }: Collections,
  reach: Reach,
  messageId: string,
): { account: Account; invitation: EventObject } {
  const message = findMessage(mail, reach, messageId);
  const { calendar } = bodyOf(mail.db, message);
  if (message.withheld?.length && hasPlaceholder(calendar ?? '')) {
    throw withheldRefusal('message', 'its invitation cannot be copied to the calendar.');
  }
  const object = calendar && readEvent(calendar, undefined).object;
  const uid = object && object.main.text('UID');
  if (!object || !uid || object.calendar.keyword('METHOD') !== 'REQUEST' || !organizerOf(object)) {
    throw new Refusal('invalid_arguments', 'messageId: that message holds no invitation to answer.');
  }
  if (object.events.some((event) => event.text('UID') !== uid)) {
    throw new Refusal(
      'not_supported',
      'That message invites to several events. The user can answer in a calendar app.',
    );
  }
  return { account: mail.accounts.require(message.accountId), invitation: shareable(object, object.events) };
}

async function openByUid(collections: Collections, account: Account, uid: string): Promise<Target | undefined> {
  const { db } = collections.mail;
  const calendars = storedCollections(db, 'calendar', [account.id]).filter(({ editable }) => editable);
  const [item]: StoredItem[] = storedItems(db, calendars, { where: 'uid = ?', values: [uid] });
  return item && openItem(collections, item);
}

/** The occurrence that an invitation is for, unless it is for a whole event or series. */
function keyOfInvitation(invitation: EventObject, series = invitation): string | undefined {
  const original = !invitation.master && invitation.first(invitation.main).original;
  return original ? keyOf(series.inSeriesTerms(original)) : undefined;
}

/** A newer invitation replaces what it is about, and the user's reminders stay. */
function merged(held: EventObject, invitation: EventObject): EventObject {
  const object = held.clone();
  const key = keyOfInvitation(invitation, held);
  const replaced = key ? object.exceptions.filter((event) => event === object.occurrence(key)?.event) : object.events;
  const reminders = object.main.named('VALARM');
  for (const event of replaced) dropEvent(object, event);
  const zones = new Set(object.calendar.named('VTIMEZONE').map((zone) => zone.text('TZID')));
  const added = invitation.clone();
  for (const event of added.events) event.children.push(...reminders);
  object.calendar.children.push(...added.calendar.children.filter((child) => !zones.has(child.text('TZID'))));
  return object;
}

/**
 * What goes on the calendar. A server that schedules gets the event without its people and under another UID: it
 * might otherwise answer a second time, or invite them all in the user's name.
 */
function calendarCopy({ traits }: Venue, invitation: EventObject, privateUid: string): EventObject {
  const copy = invitation.clone();
  for (const event of copy.events) {
    const marked = event.all('ORGANIZER').map((line) => line.with({ 'SCHEDULE-AGENT': 'CLIENT' }));
    event.replace('ORGANIZER', ...(traits.schedules ? [] : marked));
    if (!traits.schedules) continue;
    event.replace('ATTENDEE');
    event.set('UID', privateUid);
  }
  return copy;
}

function writeFor(
  venue: Venue,
  held: Target | undefined,
  copy: EventObject,
  { answer }: Response,
): EventWrite | undefined {
  if (!held) {
    if (!venue.calendar || answer === 'declined') return undefined;
    return { kind: 'create', calendar: venue.calendar.href, uid: copy.main.text('UID'), text: String(copy) };
  }
  // A copy without people cannot hold an answer.
  if (venue.traits.schedules && answer === 'declined')
    for (const event of copy.events) event.set('STATUS', 'CANCELLED');
  return { kind: 'update', href: held.href, etag: held.etag, text: String(merged(held.object, copy)) };
}

/** Answers the invitation in a message: through the calendar if it is there already, and otherwise by mail. */
export async function planMailedResponse(
  collections: Collections,
  reach: Reach,
  messageId: string,
  response: Response,
): Promise<EventChange> {
  const { account, invitation } = readInvitation(collections, reach, messageId);
  const calendar = await primaryOf(collections, account, 'calendar');
  const uid = invitation.main.text('UID');
  const privateUid = hash('sha256', `${uid} ${organizerOf(invitation)}`).slice(0, 32);

  const shared = await openByUid(collections, account, uid);
  if (shared) {
    if (organizerOf(shared.object) !== organizerOf(invitation)) {
      throw new Refusal(
        'conflict',
        'The calendar has this event from another organizer, so the invitation may be forged. Tell the user.',
      );
    }
    const key = keyOfInvitation(invitation, shared.object);
    const occurrence = key ? ifReadable(() => shared.object.occurrence(key)) : shared.occurrence;
    const isCurrent =
      occurrence && (key || shared.object.master) && sequenceOf(occurrence.event) >= sequenceOf(invitation.main);
    if (isCurrent) return planResponse({ ...shared, key, occurrence }, response);
    if (shared.venue.traits.schedules) {
      throw new Refusal(
        'conflict',
        'The calendar server has an older version of this event. The user can answer in a calendar app.',
      );
    }
  }

  const held = shared ?? (await openByUid(collections, account, privateUid));
  const venue = held?.venue ?? (await openVenue(collections, account, calendar));
  requireInvitation({ venue, object: invitation, occurrence: invitation.first(invitation.main) });
  const byMail = { ...venue, traits: { ...venue.traits, schedules: false } };
  const after = answered(wholeOf(invitation.clone()), response.answer, byMail);
  const write = writeFor(venue, held, calendarCopy(venue, after.object, privateUid), response);
  const { answer: action, notify, comment } = response;
  return {
    venue,
    action,
    earlier: held && String(held.object),
    before: held && wholeOf(held.object),
    after,
    write,
    notify,
    comment,
    byMailOnly: true,
  };
}

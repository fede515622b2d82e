import { addressKey } from '../../../shared/address.ts';
import type { ShownEvent } from '../../../shared/shown-event.ts';
import type { EventChange, Notice, Version } from '../../calendar/edits/change.ts';
import { isAnswer } from '../../calendar/edits/notices.ts';
import { addressIn } from '../../calendar/people.ts';
import { describeException, detailsOf, inLines, localWhenOf, titleOf } from '../../calendar/wording.ts';
import { cleanLine } from '../../mime/clean-text.ts';
import { joinTexts } from '../../mime/join-texts.ts';
import type { Audience } from './audience.ts';

const SUBJECTS: Record<ShownEvent['action'], string> = {
  invite: 'Invitation',
  update: 'Updated invitation',
  cancel: 'Cancelled',
  accepted: 'Accepted',
  tentative: 'Tentatively accepted',
  declined: 'Declined',
};
/** An answer or a cancellation passes on no more of the event than this. */
const BRIEF = ['When', 'For you', 'Repeats', 'Where'];
const LONGEST_NAME = 60;

export function subjectOf(action: ShownEvent['action'], title: string): string {
  return `${SUBJECTS[action]}: ${title}`;
}

function allDetails({ object, events: [event = object.main, ...exceptions] }: Version): Record<string, string> {
  const { When = '', Notes = '', ...rest } = detailsOf(object, event);
  const Except = exceptions.map((exception) => describeException(object, exception)).join('\n\n');
  return { Title: titleOf(event), When, 'For you': localWhenOf(object.first(event)), ...rest, Notes, Except };
}

function guestsOf({ venue, before, after }: EventChange): ShownEvent['guests'] {
  const listed = (version?: Version): Map<string, string> => {
    const lines = version?.events.flatMap((event) => event.all('ATTENDEE')).filter((line) => !venue.isUser(line));
    return new Map(lines?.map(addressIn).map((address) => [addressKey(address), address]));
  };
  const [were, are] = [listed(before ?? after), listed(after ?? before)];
  return [...new Map([...are, ...were])].map(([key, address]) => ({
    address,
    change: were.has(key) ? (are.has(key) ? undefined : 'removed') : 'added',
  }));
}

function effectsOf({ venue, write, notify, byMailOnly }: EventChange, { notices, byServer }: Audience): string[] {
  const name = `“${cleanLine(venue.calendar?.name ?? '').slice(0, LONGEST_NAME)}”`;
  const onCalendar = {
    create: `It is added to your calendar ${name}.`,
    update: `It is changed in your calendar ${name}.`,
    respond: `Your answer is saved in your calendar ${name}.`,
    delete: `It is deleted from your calendar ${name}.`,
  };
  const serverSends = venue.traits.schedules && !byMailOnly;
  return [
    write ? onCalendar[write.kind] : 'Your calendar is not changed.',
    write && 'onlineMeeting' in write && write.onlineMeeting && 'An online meeting is added.',
    notices.length > 0 && 'Postern sends the email from your account.',
    serverSends && `Your calendar server sends the email${notify ? '' : ', and cannot be relied on to keep silent'}.`,
    !serverSends && byServer.length > 0 && 'It has an email reminder, which your calendar server may send to others.',
  ].flatMap((effect) => effect || []);
}

export function describeChange(change: EventChange, audience: Audience, subject: Version): ShownEvent {
  const { action, before, comment } = change;
  const now = allDetails(subject);
  const then = action === 'update' && before ? allDetails(before) : now;
  const isBrief = isAnswer(change) || action === 'cancel';
  const details = Object.entries(now)
    .map(([label, value]) => ({ label, value, was: then[label] === value ? undefined : then[label] }))
    .filter(({ label, value, was }) =>
      label === 'Title' ? was : (value || was) && (!isBrief || BRIEF.includes(label)),
    );
  const [event = subject.object.main] = subject.events;
  return {
    action,
    scope: event.get('RECURRENCE-ID') ? 'occurrence' : subject.object.repeats ? 'series' : 'single',
    title: titleOf(event),
    details,
    guests: isBrief ? [] : guestsOf(change),
    comment,
    effects: effectsOf(change, audience),
  };
}

/** All that the change tells anyone, for the checks that read a message's text. */
export function inWords({ comment = '', details }: ShownEvent): string {
  return joinTexts([comment, inLines(Object.fromEntries(details.map(({ label, value }) => [label, value])))]);
}

/** The subject and text of one letter. They come from its own iCalendar part, and so tell nothing that it does not. */
export function wordNotice(
  { method, object }: Notice,
  { action, comment = '' }: EventChange,
): { subject: string; body: string } {
  const title = titleOf(object.main);
  const others = object.events.filter((event) => event !== object.main && method === 'REQUEST');
  const exceptions = others.map((event) => `Except ${describeException(object, event)}`);
  return {
    subject: subjectOf(method === 'CANCEL' ? 'cancel' : action, title),
    body: joinTexts([comment, title, inLines(detailsOf(object, object.main)), ...exceptions]),
  };
}

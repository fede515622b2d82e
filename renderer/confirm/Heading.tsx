import { CalendarClock, Pencil, SendHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { DAY } from '../../shared/clock.ts';
import type { ConfirmationRequest } from '../../shared/confirmation.ts';
import { Badge } from '../common/Badge.tsx';
import { countOf, formatDateTime } from '../common/format.ts';
import { useNow } from '../common/use-now.ts';
import { purposeOf } from './event/purpose.ts';
import { timeAgo, timeSpan } from './time-span.ts';

const SCHEDULE_FORMAT: Intl.DateTimeFormatOptions = {
  weekday: 'short',
  day: 'numeric',
  month: 'short',
  year: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
  timeZoneName: 'short',
};

function Departure({ request, sendAt }: { request: ConfirmationRequest; sendAt: number | undefined }): ReactNode {
  const { obstacle, undoSeconds } = request;
  if (obstacle) return 'It cannot be sent as things stand.';
  if (sendAt !== undefined) {
    return (
      <>
        Scheduled for <strong>{new Date(sendAt).toLocaleString(undefined, SCHEDULE_FORMAT)}</strong>
        <br />
        Postern must be running then.
      </>
    );
  }
  if (undoSeconds === 0) return 'It leaves as soon as you approve, and cannot be undone.';
  return `It leaves ${countOf(undoSeconds, 'second')} after you approve, unless you undo.`;
}

export function Heading({ request, editing }: { request: ConfirmationRequest; editing: boolean }): ReactNode {
  const { requestedBy, askedAt, expiresAt, event } = request;
  const now = useNow();
  const sendAt = request.sendAt !== undefined && request.sendAt > now ? request.sendAt : undefined;
  const Icon = editing ? Pencil : sendAt === undefined && !event ? SendHorizontal : CalendarClock;
  return (
    <header className="heading">
      <span className="heading-icon">
        <Icon aria-hidden />
      </span>
      <div>
        <h1>
          {requestedBy === undefined ? (
            `Send this ${event ? 'calendar change' : 'email'}?`
          ) : (
            <>
              <bdi>{requestedBy}</bdi> wants to {event ? purposeOf(event) : 'send an email'}
            </>
          )}
        </h1>
        <p className="muted">
          {editing ? (
            'You will see your version once more before it goes.'
          ) : (
            <Departure request={request} sendAt={sendAt} />
          )}
        </p>
      </div>
      <div className="heading-badges">
        <time dateTime={new Date(askedAt).toISOString()} title={formatDateTime(askedAt)}>
          Asked {timeAgo(askedAt, now)}
        </time>
        {expiresAt - now < DAY && <Badge tone="warning">Expires in {timeSpan(expiresAt - now)}</Badge>}
      </div>
    </header>
  );
}

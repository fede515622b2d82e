// Takes back what can no longer go, as soon as that is known, so that nothing goes on promising to.
import { HOUR } from '../../shared/clock.ts';
import type { Obstacle } from './checks.ts';
import type { Using } from './parts.ts';
import { REQUEST_LIFETIME } from './presenter.ts';
import type { Question } from './question.ts';
import type { Send } from './send.ts';

export const LATEST_DEPARTURE = HOUR;

type Parts = Using<'outbox' | 'checks' | 'queue' | 'clock'>;

function whyVoid({ outbox, checks, clock }: Parts, send: Send, question: Question | undefined): string | undefined {
  if (!question) return 'Postern could not keep the request waiting.';
  if (Math.abs(clock.now() - send.createdAt) >= REQUEST_LIFETIME) return 'Nobody answered within 7 days.';
  const earlier = outbox.find(send.reviews);
  if (earlier?.dismissed || earlier?.state !== question.reviewedIn) return 'The message under review has moved on.';
  const [action, parcel] = outbox.unpack(send);
  return checks.lostGround(send) ?? action.seemsStale?.(parcel);
}

export function voidStaleRequests(parts: Parts): void {
  const { outbox, queue } = parts;
  const questions = new Map(queue.waiting().map(({ send, question }) => [send.id, question]));
  const stale = outbox.inState('pending').flatMap((send) => {
    const reason = whyVoid(parts, send, questions.get(send.id));
    return reason ? { id: send.id, reason } : [];
  });
  // Together, so that none comes up in the window on its way out.
  if (stale.length > 0) queue.answering(() => stale.forEach(({ id, reason }) => queue.close(id, 'expired', reason)));
}

export function holdWhatCannotGo({ outbox, checks, clock }: Using<'outbox' | 'checks' | 'clock'>): void {
  for (const send of outbox.inState('queued')) {
    // A message that was to leave at once would otherwise wait until the clock caught up, and then leave late.
    const isSetBack = send.frozen.sendAt === undefined && send.updatedAt - clock.now() > LATEST_DEPARTURE;
    const obstacle: Obstacle | undefined = isSetBack
      ? { reason: 'The computer’s clock was set back while it waited.' }
      : checks.obstacleTo(send);
    if (obstacle && !obstacle.isPassing) outbox.update(send.id, { ...obstacle, state: 'held' });
  }
}

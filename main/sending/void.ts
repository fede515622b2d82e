import { Refusal } from '../../shared/refusal.ts';
import { findMessage } from '../mail/read/messages.ts';
import { fullReach } from '../mail/read/visibility.ts';
import { DRAFT_CHANGED, lostGround, NOT_REVIEWED } from './checks.ts';
import type { Sending } from './context.ts';
import { REQUEST_LIFETIME } from './request-queue.ts';
import type { Send } from './send.ts';

export const STOPPED = 'Postern stopped before the request was answered.';

/** A changed draft gets a new id, so the local copy is enough to notice. */
function draftLeftDrafts({ mail }: Sending, { frozen: { draft } }: Send): boolean {
  try {
    return draft !== undefined && findMessage(mail, fullReach(mail), draft.id).id !== draft.id;
  } catch (error) {
    if (error instanceof Refusal) return true;
    throw error;
  }
}

function whyVoid(sending: Sending, send: Send): string | undefined {
  const question = sending.queue.questionFor(send.id);
  if (!question) return STOPPED;
  if (Math.abs(sending.clock.now() - send.createdAt) >= REQUEST_LIFETIME) return 'Nobody answered within 30 minutes.';
  const earlier = send.replaces ? sending.outbox.find(send.replaces) : undefined;
  if (earlier?.dismissed || earlier?.state !== question.reviewedIn) return 'The message under review has moved on.';
  if (sending.state.problem) return NOT_REVIEWED;
  return lostGround(sending, send) ?? (draftLeftDrafts(sending, send) ? DRAFT_CHANGED : undefined);
}

export function voidRequest({ queue }: Sending, id: string, reason: string): void {
  queue.close(id, { state: 'expired', reason });
}

/** Newest first, so that none comes up in the window on its way out. */
export function voidAllRequests(sending: Sending, reason: string): void {
  for (const { id } of sending.outbox.inState('pending').toReversed()) voidRequest(sending, id, reason);
}

export function voidStaleRequests(sending: Sending): void {
  for (const send of sending.outbox.inState('pending')) {
    const reason = whyVoid(sending, send);
    if (reason) voidRequest(sending, send.id, reason);
  }
}

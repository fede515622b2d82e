import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../../shared/clock.ts';
import { Refusal } from '../../shared/refusal.ts';
import { DRAFT_CHANGED, draftChanged, obstacleTo, refuseIfStopped } from './checks.ts';
import type { Sending } from './context.ts';
import { keepAsDraft, retire } from './outbox-actions.ts';
import { departure } from './schedule.ts';
import type { Send } from './send.ts';
import { voidStaleRequests } from './void.ts';

/** The draft is checked again before each attempt, so a slow server need not keep the user waiting here. */
const DRAFT_CHECK_PATIENCE = 3 * SECOND;

export interface Shown {
  outboxId: string;
  digest: string;
}

/** The row under review may itself be a try that was never approved, and so never took the place of its own. */
function retireForerunners(sending: Sending, { id, replaces }: Send): void {
  const earlier = replaces && sending.outbox.find(replaces);
  if (!earlier || earlier.replacedBy) return;
  retire(sending, earlier.id, { replacedBy: id });
  retireForerunners(sending, earlier);
}

export async function approve(sending: Sending, answer: Shown & { warningsAcknowledged: boolean }): Promise<void> {
  const { queue, outbox, state } = sending;
  const { send: asked, question } = queue.answered(answer);
  if (question.warnings.some(({ isQuiet }) => !isQuiet) && !answer.warningsAcknowledged) {
    throw new Refusal('not_allowed', 'Confirm that you have read the warning, then press Send.');
  }
  const stale = await Promise.race([
    draftChanged(sending, asked.frozen).catch(() => false),
    sleep(DRAFT_CHECK_PATIENCE, false, { ref: false }),
  ]);

  refuseIfStopped(sending);
  voidStaleRequests(sending);
  const { send } = queue.answered(answer);
  const approved = { ...departure(sending, send.frozen), approval: { digest: answer.digest, by: 'window' as const } };
  const reason = stale ? DRAFT_CHANGED : obstacleTo(sending, { ...send, ...approved });
  state.transaction(() => {
    outbox.update(send.id, { ...approved, state: reason ? 'held' : 'queued', reason });
    retireForerunners(sending, send);
  });
}

export function decline(sending: Sending, answer: Shown & { note?: string; mute?: boolean }): void {
  const { queue, outbox, connections } = sending;
  const { send: asked, question } = queue.answered(answer);
  const { id, requester } = asked;
  queue.close(id, {
    state: 'declined',
    reason: 'Declined in the confirmation window.',
    note: answer.note?.trim() || undefined,
    // The user's own unedited review adds nothing to the draft or the row that it came from.
    dismissed: !requester && !question.edited,
  });
  if (!answer.mute || !requester) return;
  connections.update(requester.id, { muted: true });
  for (const other of outbox.inState('pending').filter((send) => send.requester?.id === requester.id)) {
    queue.close(other.id, { state: 'declined', reason: 'The connection was muted.' });
  }
}

export async function saveAsDraft(sending: Sending, answer: Shown): Promise<void> {
  const { send, question } = sending.queue.answered(answer);
  question.saving = true;
  const savedDraftId = await keepAsDraft(sending, send).finally(() => (question.saving = false));
  const reason = 'Saved as a draft instead.';
  sending.queue.close(send.id, { state: 'declined', reason, savedDraftId, dismissed: true });
}

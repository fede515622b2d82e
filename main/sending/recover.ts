import type { Sending } from './context.ts';

/** Settles what the last run left open. Pending requests are voided by the courier's first tick. */
export function recover({ outbox, state }: Sending): void {
  for (const { id } of outbox.inState('sending')) {
    outbox.update(id, {
      state: 'unknown',
      reason: 'Postern stopped while sending it, so it may or may not have gone.',
    });
  }
  if (!state.inDoubt) return;
  // In the state that this file replaced, any of these may have been approved and delivered.
  for (const { id } of outbox.inState('pending', 'queued', 'held')) {
    outbox.update(id, {
      state: 'unknown',
      reason: 'Postern’s saved state cannot be trusted, so it may or may not have gone.',
    });
  }
  // Filing a forged row would put its bytes in Sent, and so make its recipients known.
  for (const send of outbox.all()) {
    if (!send.filed && (send.deliveredAt !== undefined || send.state === 'unknown'))
      outbox.update(send.id, { filed: true });
  }
}

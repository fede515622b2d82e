import { takeOver } from './lineage.ts';
import type { Outbox } from './outbox.ts';

/** Settles what the last run left open. */
export function recover(outbox: Outbox, inDoubt: boolean): void {
  for (const { id } of outbox.inState('sending')) {
    outbox.update(id, {
      state: 'unknown',
      reason: 'Postern stopped while sending it, so it may or may not have gone.',
    });
  }
  if (!inDoubt) return;
  // In the state that this file replaced, any of these may have been approved and delivered.
  outbox.transaction(() => {
    for (const { id } of outbox.inState('pending', 'queued', 'held')) {
      outbox.update(id, {
        state: 'unknown',
        reason: 'Postern’s saved state cannot be trusted, so it may or may not have gone.',
      });
    }
    for (const send of outbox.inState('unknown').filter(({ dismissed }) => !dismissed)) takeOver(outbox, send);
  });
  // Filing a forged row would put its bytes in Sent, and so make its recipients known.
  for (const send of outbox.all()) {
    if (!send.settled && (send.deliveredAt !== undefined || send.state === 'unknown'))
      outbox.update(send.id, { settled: true });
  }
}

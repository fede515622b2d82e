import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';

const inTurn = pLimit(1);

/**
 * Resolves in a turn of the event loop that no other caller has. Transactions block the loop, and this way a request
 * waits for one of them at most, however many accounts are syncing.
 */
export function ownTurn(): Promise<void> {
  return inTurn(() => setImmediate());
}

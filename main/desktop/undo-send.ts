import { deliveryInWords, nobodyHasIt } from '../../shared/delivery.ts';
import type { Notice } from '../../shared/host.ts';
import type { Engine } from './engine-host.ts';

/** Cancels a send, and says who has it all the same. It counts them, because a notice may show on a locked screen. */
export async function undoSend(engine: Pick<Engine, 'cancelSend'>, outboxId: string): Promise<Notice> {
  const answer = await engine.cancelSend({ outboxId });
  if (!answer.ok) return { title: 'Could not undo', body: answer.error.message, page: 'outbox' };
  const item = answer.value;
  if (nobodyHasIt(item)) return { title: 'Not sent', body: 'The message is in Outbox.', page: 'outbox' };
  const counts = deliveryInWords(item, ({ length }) => (length === 1 ? '1 recipient' : `${length} recipients`));
  const title = item.delivered.length > 0 ? 'Stopped, but partly sent' : 'Stopped, but it may have been sent';
  return { title, body: `${counts} Outbox says who.`, page: 'outbox' };
}

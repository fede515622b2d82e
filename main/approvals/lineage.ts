// "Review and send" gives a message a new row each time. These follow it from row to row.
import type { Outbox } from './outbox.ts';
import { standingOf } from './progress.ts';
import type { Send } from './send.ts';

/** The row that carries the message now. */
export function latestOf(outbox: Outbox, send: Send): Send {
  const successor = outbox.find(send.replacedBy);
  return successor ? latestOf(outbox, successor) : send;
}

export function firstTryOf({ id, first, requester }: Send): NonNullable<Send['first']> {
  return first ?? { id, requester: requester && { id: requester.id, name: requester.name } };
}

/** Every try at the row's message, those that were never approved included. */
export function triesAt(outbox: Outbox, send: Send): Send[] {
  return outbox.all().filter((other) => firstTryOf(other).id === firstTryOf(send).id);
}

/** Takes a row out of Outbox, because the user has dealt with it. */
export function retire(outbox: Outbox, id: string, change: Partial<Send> = {}): void {
  const retired = { ...change, dismissed: true };
  if (outbox.get(id).state === 'held') outbox.stop(id, 'cancelled', 'The user dealt with it in Outbox.', retired);
  else outbox.update(id, retired);
}

/** Makes a later try stand for the message, in place of the row that it was made from. Call inside a transaction. */
export function takeOver(outbox: Outbox, { id, reviews }: Send): void {
  const earlier = outbox.find(reviews);
  if (!earlier) return;
  const { delivered, uncertain } = standingOf(earlier);
  retire(outbox, earlier.id, { replacedBy: id });
  outbox.update(id, { reviews: undefined, before: { delivered, uncertain } });
}

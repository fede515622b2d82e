import type { OutboxItem } from './outbox.ts';

/** Who has a message, over all its tries. */
export type Delivery = Pick<OutboxItem, 'recipients' | 'delivered' | 'uncertain'>;

/** Only then is it true to say "not sent", which invites the user to send it again. */
export function nobodyHasIt({ delivered, uncertain }: Delivery): boolean {
  return delivered.length + uncertain.length === 0;
}

export function notReached({ recipients, delivered, uncertain }: Delivery): string[] {
  return recipients.filter((address) => !delivered.includes(address) && !uncertain.includes(address));
}

/** A sentence for those who have it, those who may, and those who do not. `name` words each group. */
export function deliveryInWords(delivery: Delivery, name = (group: string[]): string => group.join(', ')): string {
  const groups = [
    ['Delivered to', delivery.delivered],
    ['May have reached', delivery.uncertain],
    ['Not delivered to', notReached(delivery)],
  ] as const;
  return groups.flatMap(([words, group]) => (group.length > 0 ? `${words} ${name(group)}.` : [])).join(' ');
}

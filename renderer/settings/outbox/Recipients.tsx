import { Check, CircleHelp, Clock, X, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { nobodyHasIt, notReached } from '../../../shared/delivery.ts';
import type { OutboxItem } from '../../../shared/outbox.ts';
import type { Tone } from '../../common/tone.ts';

/** Who has the message and who does not, where the row's state alone would not be true of them all. */
export function Recipients({ item }: { item: OutboxItem }): ReactNode {
  const { state, recipients, delivered, uncertain } = item;
  if (nobodyHasIt(item) || delivered.length === recipients.length) return null;
  const underWay = state === 'queued' || state === 'sending' || state === 'pending';
  const rest = notReached(item);
  const groups: [LucideIcon, Tone, string, string[]][] = [
    [Check, 'success', 'Delivered to', delivered],
    [CircleHelp, 'warning', 'May have reached', uncertain],
    underWay ? [Clock, 'neutral', 'Not yet delivered to', rest] : [X, 'danger', 'Not delivered to', rest],
  ];
  return (
    <ul className="delivery">
      {groups.map(
        ([Icon, tone, words, addresses]) =>
          addresses.length > 0 && (
            <li key={words} data-tone={tone}>
              <Icon aria-hidden />
              <p>
                <span>{words}</span> {addresses.join(', ')}
              </p>
            </li>
          ),
      )}
    </ul>
  );
}

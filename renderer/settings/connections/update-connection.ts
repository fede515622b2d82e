import pLimit from 'p-limit';
import type { Connection, ConnectionSettings } from '../../../shared/connection.ts';
import { api, ask } from '../data/api.ts';
import { change } from '../data/query.ts';

type Patch = Partial<ConnectionSettings>;

const inTurn = pLimit(1);

/**
 * Lists and the policy are stored whole. So updates go one at a time, each worked out from what is stored by then:
 * otherwise the second of two quick ticks would undo the first.
 */
export function updateConnection({ id }: Connection, patch: Patch | ((stored: Connection) => Patch)): Promise<void> {
  return inTurn(async () => {
    const stored = (await ask(api.listConnections())).find((each) => each.id === id);
    if (!stored) throw new Error('This connection has been revoked.');
    await change(
      api.updateConnection({ connectionId: id, settings: typeof patch === 'function' ? patch(stored) : patch }),
    );
  });
}

export function toggled<Item>(list: Item[], item: Item, included: boolean): Item[] {
  const others = list.filter((each) => each !== item);
  return included ? [...others, item] : others;
}

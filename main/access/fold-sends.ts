import type { ActivityEntry, ShownEntry } from '../../shared/calls/activity.ts';

export interface LoggedEntry {
  entry: ActivityEntry;
  /** The message that it is about. */
  sendId?: string;
}

/**
 * The log has an entry for the call that asks for a send, and for every step of every try. The newest that matched
 * stands for them all, and tells how the message stands now: a call's own `ok` says only that the agent got an answer.
 */
export function* foldSends(
  newestFirst: Iterable<LoggedEntry>,
  entriesOf: (sendId: string) => ActivityEntry[],
): Generator<ShownEntry, undefined> {
  const told = new Set<string>();
  for (const { entry, sendId } of newestFirst) {
    if (sendId === undefined || entry.tool === 'cancel_send') {
      yield entry;
      continue;
    }
    if (entry.tool === 'send' && told.has(sendId)) continue;
    const all = entriesOf(sendId);
    const steps = all.filter(({ tool }) => tool === 'send');
    const [first = entry] = all;
    const now = steps.at(-1) ?? entry;
    const { id, at } = entry;
    // A call is recorded before it does anything, so the one that asked comes first.
    if (entry.tool !== 'send' && id !== first.id) {
      yield { ...now, ...authorOf(entry), id, at, repeated: true };
    } else if (!told.has(sendId)) {
      told.add(sendId);
      const history = steps.map(({ outcome, recipientCount, deliveredCount }) => ({
        outcome,
        recipientCount,
        deliveredCount,
      }));
      yield { ...now, ...authorOf(first), id, at, history };
    }
  }
}

function authorOf({ connectionId, connectionName, tool }: ActivityEntry): Partial<ActivityEntry> {
  return { connectionId, connectionName, tool };
}

import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { enrolAccount } from '../../main/mail/copy/account-row.ts';
import { joinThread } from '../../main/mail/copy/threads.ts';
import { openMailDb } from '../../main/store/mail-db.ts';
import { scratchVault } from '../support/profile.ts';

/** Each message's own id, then those it refers to. Nobody has `root`, and only `c` connects `d` with it. */
const TRIP = [
  ['a', 'root'],
  ['b', 'root', 'a'],
  ['c', 'root', 'lost'],
  ['d', 'lost'],
  ['e', 'd'],
];
const OTHER = [['x'], ['y', 'x', 'y']];

test('threads are the same in any order of arrival, and every id handed out still leads to its thread', () => {
  const db = openMailDb(scratchVault());
  onTestFinished(() => db.close());
  const current = db.prepare('SELECT coalesce(merged_into, id) FROM threads WHERE id = ?').pluck();
  const all = [...TRIP, ...OTHER];
  const seen = new Set();
  fc.assert(
    fc.property(fc.shuffledSubarray(all, { minLength: all.length }), (arrivals) => {
      const account = `acc_${seen.size}`;
      enrolAccount(db, account);
      const given = new Map(arrivals.map((ids) => [ids, joinThread(db, account, ids)]));
      for (const conversation of [TRIP, OTHER]) {
        const [thread, ...more] = new Set(conversation.map((ids) => current.get(given.get(ids))));
        expect(more).toEqual([]);
        expect(seen).not.toContain(thread);
        seen.add(thread);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

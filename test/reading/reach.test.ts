import { describe, expect, test } from 'vitest';
import { listChanges } from '../../main/mail/read/changes.ts';
import { recordChange } from '../../main/mail/copy/change-log.ts';
import { freshnessNotes } from '../../main/mail/read/freshness.ts';
import { listMailboxes } from '../../main/mail/read/mailboxes.ts';
import { findMessage } from '../../main/mail/read/messages.ts';
import { fullReach } from '../../main/mail/read/visibility.ts';
import { searchMessages } from '../../main/mail/search/search.ts';
import { dovecotMissing, freePort, rawMessage } from '../support/dovecot.ts';
import { ALL_MAIL, startGmail } from '../support/gmail.ts';
import { openEmptyMail, reachWithout } from '../support/mail.ts';
import { useMail } from '../writing/support.ts';

test('a message with a hidden Gmail label is hidden under its other labels too', async () => {
  const gmail = await startGmail({ labels: ['Private/Health', 'Privateer'] });
  gmail.add(rawMessage({ subject: 'hidden' }), ['\\Inbox', 'Private/Health']);
  gmail.add(rawMessage({ subject: 'open' }), ['\\Inbox', 'Privateer']);
  gmail.add(rawMessage({ subject: 'archived' }), []);
  const { mail, addAccount, synced } = await openEmptyMail();
  const { id: accountId } = addAccount(gmail.settings);
  await synced();
  const reach = reachWithout(mail, ['Private']);
  const found = (within, q) => searchMessages(mail, within, { q, limit: 9 }).hits.map(({ message }) => message);

  expect(found(reach, 'in:inbox')).toMatchObject([{ subject: 'open' }]);
  expect(found(reach, 'in:archive')).toMatchObject([{ subject: 'archived' }]);
  expect(found(reach, 'hidden in:anywhere')).toEqual([]);
  const [hidden] = found(fullReach(mail), 'hidden');
  expect(() => findMessage(mail, reach, hidden.id)).toThrow('no such message');
  const counts = listMailboxes(mail, reach, accountId).flatMap(({ path, total, unread }) =>
    total ? [[path, total, unread]] : [],
  );
  expect(counts).toEqual([
    ['INBOX', 1, 1],
    [ALL_MAIL, 2, 2],
    ['Privateer', 1, 1],
  ]);
});

test('results say when a copy is incomplete and stale', async () => {
  const { mail, addAccount } = await openEmptyMail();
  const account = addAccount({
    host: '127.0.0.1',
    port: await freePort(),
    security: 'none',
    username: 'a@example.test',
  });
  await expect.poll(() => freshnessNotes(mail, [account]).join(' ')).toMatch(/offline.*stale.*incomplete/);
});

describe.skipIf(dovecotMissing)('changes', () => {
  const open = useMail();

  test('are told as each connection sees them', async () => {
    const { mail, reach, imap, account, synced } = await open({ INBOX: [rawMessage()], Private: [] });
    const narrow = reachWithout(mail, ['Private']);
    const follow = (within, connectionId) => {
      let cursor = listChanges(mail, within, { connectionId, limit: 1, cursor: 'now' }).nextCursor;
      return () => {
        const seen = [];
        for (let hasMore = true, changes; hasMore; seen.push(...changes.map(({ change }) => change))) {
          ({ changes, hasMore, nextCursor: cursor } = listChanges(mail, within, { connectionId, limit: 1, cursor }));
        }
        return seen.join();
      };
    };
    const followers = [follow(reach, 'key_all'), follow(narrow, 'key_narrow')];
    const after = async (path, act) => {
      await imap.mailboxOpen(path);
      await act();
      await synced();
      return followers.map((next) => next());
    };

    expect(await after('INBOX', () => imap.messageFlagsAdd('1', ['\\Seen']))).toEqual(['updated', 'updated']);
    expect(await after('INBOX', () => imap.messageMove('1', 'Private'))).toEqual(['moved', 'removed']);
    expect(await after('Private', () => imap.messageFlagsAdd('1', ['\\Flagged']))).toEqual(['updated', '']);
    expect(await after('Private', () => imap.messageMove('1', 'Archive'))).toEqual(['moved', 'added']);
    expect(await after('Private', () => imap.append('Private', rawMessage()))).toEqual(['added', '']);
    expect(await after('Private', () => imap.messageDelete('1'))).toEqual(['removed', '']);
    expect(await after('Archive', () => imap.messageDelete('1'))).toEqual(['removed', 'removed']);

    const send = { at: 0, accountId: account.id, kind: 'send', itemId: 'out_1', connectionId: 'key_narrow' };
    for (const change of ['queued', 'sent']) recordChange(mail.db, { ...send, change });
    expect(followers.map((next) => next())).toEqual(['', 'queued,sent']);
    expect(listChanges(mail, reach, { connectionId: 'key_all', limit: 1, cursor: 'c1' }).hasGap).toBe(true);
  });
});

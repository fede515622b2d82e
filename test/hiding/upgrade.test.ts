import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { initial } from '../../main/store/mail-migrations/001-initial.ts';
import { folderAllowList } from '../../main/store/state-migrations/006-folder-allow-list.ts';
import { standingOf } from '../../shared/folder-limit.ts';

const ACCOUNTS = [
  { id: 'acc_old', email: 'Old@Example.test', createdAt: 1 },
  { id: 'acc_new', email: 'new@example.test', createdAt: 3 },
];
const FOLDERS = { INBOX: 1, Medical: 2, 'Medical/Lab': 3, Medicals: 4, Twin: 5, Other: 5, Unasked: 0 };

/** Migrates a connection that was made between the two accounts, and a send of its. */
function upgrade(grant, folders = FOLDERS) {
  const [db, mail] = [new Sqlite(':memory:'), new Sqlite(':memory:')];
  onTestFinished(() => [db, mail].forEach((each) => each.close()));
  mail.exec(initial).exec(`INSERT INTO accounts (id) VALUES ('acc_old')`);
  const addFolder = mail.prepare(
    `INSERT INTO mailboxes (account_id, path, name, delimiter, shared, uid_validity) VALUES ('acc_old', ?, '', '/', 0, ?)`,
  );
  for (const folder of Object.entries(folders)) addFolder.run(...folder);
  const put = db
    .exec('CREATE TABLE sealed_records (kind, id, json)')
    .prepare('INSERT INTO sealed_records VALUES (?, ?, ?)');
  const requester = { id: 'key_1', name: 'Agent', accountIds: null, hiddenFolders: [], ...grant };
  for (const account of ACCOUNTS) put.run('account', account.id, JSON.stringify(account));
  put.run('connection', 'key_1', JSON.stringify({ ...requester, createdAt: 2 }));
  put.run('connection', 'key_broken', '{"id":');
  put.run('send', 'out_1', JSON.stringify({ state: 'queued', requester }));

  folderAllowList(db, { mail });
  const json = (id) => db.prepare('SELECT json FROM sealed_records WHERE id = ?').pluck().get(id);
  const { createdAt, ...connection } = JSON.parse(json('key_1'));
  expect([createdAt, json('key_broken')]).toEqual([2, '{"id":']);
  expect(JSON.parse(json('out_1'))).toEqual({ state: 'queued', requester: connection });
  return connection;
}

const hiding = (accountId) => ({ hiddenFolders: [{ accountId, path: 'Medical' }] });

test('what was visible is allowed, and nothing else', () => {
  const { folderLimits, ...rest } = upgrade({ ...hiding('acc_old'), accountIds: ['acc_old', 'acc_removed'] });
  expect(rest).toEqual({ id: 'key_1', name: 'Agent', accountAddresses: ['old@example.test'] });
  expect(folderLimits).toMatchObject([{ address: 'old@example.test', hidden: ['Medical'] }]);
  const numbers = Object.fromEntries(folderLimits[0].shown.map(({ path, uidValidity }) => [path, uidValidity]));
  expect(numbers).toEqual({ Medicals: 4, Twin: null, Other: null });
});

test('a connection that hid nothing is not limited', () => {
  expect(upgrade({})).toMatchObject({ accountAddresses: null, folderLimits: [] });
});

test('without a copy of the mail, all but the inbox waits', () => {
  const [limit] = upgrade(hiding('acc_old'), {}).folderLimits;
  const standing = (path) => standingOf({ path, delimiter: '/', identity: { row: 1, uidValidity: 1 } }, limit);
  expect(['INBOX', 'Medical', 'Work'].map(standing)).toEqual(['shown', 'hidden', 'waiting']);
});

test('what was hidden in a removed account is hidden in any that could be the same', () => {
  expect(upgrade(hiding('acc_removed'))).toMatchObject({
    accountAddresses: ['old@example.test', 'new@example.test'],
    folderLimits: [{ address: 'new@example.test', hidden: ['Medical'] }],
  });
});

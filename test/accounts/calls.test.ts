import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { Accounts } from '../../main/accounts/accounts.ts';
import { accountHandlers } from '../../main/engine/calls/accounts.ts';
import { openMail } from '../../main/mail/open-mail.ts';
import { accountCalls } from '../../shared/calls/accounts.ts';
import { dovecotMissing, freePort, PASSWORD, rawMessage, startDovecot } from '../support/dovecot.ts';
import { movableClock, openState, scratchDir } from '../support/profile.ts';
import { startSmtp } from '../support/smtp.ts';

const ignore = () => {};
const unavailable = () => Promise.reject(new Error('No keychain'));
const NO_KEYCHAIN = { read: unavailable, write: unavailable };

async function openProfile(keychain) {
  const profileDir = scratchDir();
  const { vault, db, state, secrets } = await openState(profileDir, keychain);
  const events = { statusChanged: ignore, loginNeeded: ignore, mailChanged: ignore };
  const accounts = new Accounts(state, secrets);
  const mail = openMail({ vault, state: db, accounts, clock: movableClock(), log: ignore, events });
  onTestFinished(() => mail.close());
  const handlers = accountHandlers({ mail, secrets });
  const call = async (name, input) => handlers[name](accountCalls[name].input.parse(input));
  const count = (table, of = mail.db) => of.prepare(`SELECT count(*) FROM ${table}`).pluck().get();
  const copied = async () => (await call('listAccounts'))[0].sync.copied;
  const synced = () => expect.poll(async () => (await call('listAccounts'))[0].sync.state).toBe('synced');
  return { db, accounts, call, count, copied, synced };
}

describe.skipIf(dovecotMissing)('an IMAP account', () => {
  let dovecot, smtp;
  beforeAll(async () => void ([dovecot, smtp] = await Promise.all([startDovecot(), startSmtp()])));
  afterAll(() => Promise.all([dovecot.stop(), smtp.stop()]));

  function form(email = dovecot.newUser()) {
    const imap = dovecot.settings(email);
    return { email, senderName: 'Sam', password: PASSWORD, imap, smtp: { ...imap, port: smtp.port } };
  }

  test('is added as pasted, synced, and removed with its mail and password', async () => {
    const { db, accounts, call, count, copied } = await openProfile();
    const typed = form();
    await (await dovecot.client(typed.email)).append('INBOX', rawMessage());
    const imap = { ...typed.imap, host: ` imap://127.0.0.1:${dovecot.port}/ ` };
    const { accountId } = await call('addAccount', { ...typed, imap, password: ` ${PASSWORD}\n` });
    await expect.poll(copied).toBe(1);
    expect(await accounts.credentials(accounts.get(accountId))).toEqual({ password: PASSWORD });
    expect(JSON.stringify(await call('listAccounts'))).not.toContain(PASSWORD);

    accounts.remove(accountId);
    await expect.poll(() => count('messages')).toBe(0);
    expect([count('secrets', db), accounts.all()]).toEqual([0, []]);
  });

  test('is not saved unless both logins work, and each problem is named', async () => {
    const { db, accounts, call, count } = await openProfile();
    const typed = form();
    const closed = { ...typed, smtp: { ...typed.smtp, port: await freePort() } };
    expect(await call('addAccount', closed)).toMatchObject({ saved: false, problems: [{ server: 'smtp' }] });
    expect((await call('addAccount', { ...closed, password: 'wrong' })).problems).toMatchObject([
      { server: 'imap', cause: 'password' },
      { server: 'smtp', cause: 'host' },
    ]);
    await expect(call('addAccount', { ...typed, davUrl: 'http://dav.invalid/' })).rejects.toThrow('https');
    expect([count('secrets', db), accounts.all()]).toEqual([0, []]);
  });

  test('cannot be added twice, in another case or at the same moment', async () => {
    const { accounts, call } = await openProfile();
    const typed = form();
    const both = [typed, { ...typed, email: typed.email.toUpperCase() }].map((each) => call('addAccount', each));
    const refused = (await Promise.allSettled(both)).flatMap(({ reason }) => reason ?? []);
    expect(refused).toMatchObject([{ code: 'conflict', details: { field: 'email' } }]);
    expect(accounts.all()).toHaveLength(1);
  });

  test('keeps its login when a new one fails, and its preferences when one works', async () => {
    const { accounts, call } = await openProfile();
    const typed = form();
    const { accountId } = await call('addAccount', typed);
    expect((await call('updateLogin', { ...typed, accountId, password: 'wrong' })).saved).toBe(false);
    expect(await accounts.credentials(accounts.get(accountId))).toEqual({ password: PASSWORD });

    const updating = call('updateLogin', { ...typed, accountId, smtp: { ...typed.smtp, username: 'other' } });
    const sendAs = ['Work@a.test', 'work@A.test', typed.email];
    await call('updateAccount', { accountId, preferences: { sendAs, signature: undefined } });
    await updating;
    expect(accounts.get(accountId)).toMatchObject({ smtp: { username: 'other' }, sendAs: ['work@a.test'] });
  });

  test('stays removed when a new login finishes afterwards', async () => {
    const { accounts, call } = await openProfile();
    const typed = form();
    const { accountId } = await call('addAccount', typed);
    const updating = call('updateLogin', { ...typed, accountId });
    accounts.remove(accountId);
    await expect(updating).rejects.toMatchObject({ code: 'not_found' });
    expect(accounts.all()).toEqual([]);
  });

  test('is refused without a keychain', async () => {
    const { call } = await openProfile(NO_KEYCHAIN);
    await expect(call('addAccount', form())).rejects.toThrow('keychain');
  });
});

test('the practice mailbox needs no keychain, and takes dropped mail at once', async () => {
  const { call, count, copied, synced } = await openProfile(NO_KEYCHAIN);
  const { accountId } = await call('addPracticeAccount');
  expect(await call('addPracticeAccount')).toEqual({ accountId });
  await synced();
  expect(count('messages')).toBe(31);

  const before = await copied();
  const files = [
    { name: 'notes.txt', bytes: Buffer.from('Buy eggs') },
    { name: 'hello.eml', bytes: rawMessage() },
  ];
  expect(await call('addPracticeMail', { files })).toMatchObject({ added: 1, refused: [{ name: 'notes.txt' }] });
  await expect.poll(copied).toBe(before + 1);
});

import { closeSync, openSync, readFileSync, rmSync, statSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { connect, NewerProfileError } from '../../main/store/database.ts';
import { openMailDb } from '../../main/store/mail-db.ts';
import { dovecotMissing, PASSWORD, rawMessage } from '../support/dovecot.ts';
import { scratchVault } from '../support/profile.ts';
import { BODY_FETCH, useDovecot } from './setup.ts';

const LOGIN = /AUTHENTICATE|LOGIN/;

describe.skipIf(dovecotMissing)('healing', () => {
  const open = useDovecot();

  async function withWork(pace = {}) {
    const world = await open(pace);
    await world.client.mailboxCreate('Work');
    for (const subject of ['One', 'Two']) await world.client.append('Work', rawMessage({ subject }));
    const account = world.add();
    await world.synced();
    return Object.assign(world, { account, before: world.copy() });
  }

  test('a new UIDVALIDITY keeps ids, and commands in the old numbering are refused', async () => {
    const world = await withWork();
    const { client, before } = world;
    const stale = world.folder('Work');
    await client.mailboxRename('Work', 'Old');
    await client.mailboxCreate('Work');
    await client.mailboxOpen('Old');
    for (const uid of ['2', '1']) await client.messageMove(uid, 'Work', { uid: true });
    await client.mailboxDelete('Old');

    await expect(world.mail.server(world.account.id).remove(stale, [1])).rejects.toMatchObject({ code: 'conflict' });
    await world.synced();
    expect(world.copy()).toMatchObject([
      { uid: 1, id: before[1].id },
      { uid: 2, id: before[0].id },
    ]);
  });

  test.each([false, true])('a renamed folder is not fetched again (old name reused: %s)', async (reused) => {
    const world = await withWork();
    await world.client.mailboxRename('Work', 'Büro');
    if (reused) await world.client.mailboxCreate('Work');
    world.proxy.sent = '';
    await world.synced();

    expect(world.copy()).toEqual(world.before.map((row) => ({ ...row, path: 'Büro' })));
    expect(world.proxy.count(BODY_FETCH)).toBe(0);
  });

  test('a deleted folder is not mistaken for a new one', async () => {
    const world = await withWork();
    await world.client.mailboxDelete('Work');
    await world.client.mailboxCreate('Play');
    await world.client.append('Play', rawMessage({ subject: 'Something else' }));
    await world.synced();

    expect(world.places()).toEqual(['Play: Something else']);
    expect(world.folder('Work')).toBeUndefined();
  });

  test('connections that die in silence are replaced', async () => {
    const world = await withWork({ pollMs: 100, stallMs: 600 });
    const server = world.mail.server(world.account.id);
    await server.listFolders();
    world.proxy.silence();
    await world.client.append('INBOX', rawMessage({ subject: 'Later' }));

    await expect.poll(world.places).toContain('INBOX: Later');
    await expect.poll(() => server.folderState('INBOX')).toMatchObject({ messages: 1 });
  });

  test('after sleep, a wake brings back IDLE', async () => {
    const world = await withWork({ pollMs: 3_600_000, stallMs: 600 });
    world.proxy.silence();
    world.proxy.sent = '';
    await world.synced();
    await expect.poll(() => world.proxy.sent).toContain('IDLE');
    await world.client.append('INBOX', rawMessage({ subject: 'Morning' }));
    await expect.poll(world.places).toContain('INBOX: Morning');
  });

  test('IDLE is renewed, and notices by itself that its connection has died', async () => {
    const world = await withWork({ pollMs: 3_600_000, stallMs: 300 });
    await expect.poll(() => world.proxy.sent).toMatch(/DONE\r\n[^]*IDLE\r\n/);
    world.proxy.silence();
    await world.client.append('INBOX', rawMessage({ subject: 'Later' }));
    await expect.poll(world.places).toContain('INBOX: Later');
  });

  test('offline, the copy stays, commands say why they fail, and other accounts go on', async () => {
    const world = await withWork({ pollMs: 100 });
    world.proxy.offline = true;
    world.proxy.cut();
    await expect.poll(world.status).toMatchObject({ state: 'offline', complete: true, problem: expect.any(String) });
    expect(world.copy()).toEqual(world.before);
    const refusal = { code: 'account_unavailable' };
    await expect(world.mail.server(world.account.id).listFolders()).rejects.toMatchObject(refusal);
    await expect(world.mail.sync.refresh(world.account.id, 'Work')).rejects.toMatchObject(refusal);
    const other = world.addAccount(world.dovecot.settings(world.dovecot.newUser()));
    await expect.poll(() => world.mail.sync.status(other.id).state).toBe('synced');

    await world.client.append('Work', rawMessage({ subject: 'Three' }));
    world.proxy.offline = false;
    await expect.poll(world.places).toContain('Work: Three');
    await expect.poll(() => world.mail.sync.status(world.account.id).state).toBe('synced');
  });

  test('a wrong password is tried once and asked for once, and a new one is used at once', async () => {
    const world = await open({ pollMs: 20, retryMs: 1 });
    const account = world.add({ password: 'wrong' });
    await expect(world.mail.server(account.id).listFolders()).rejects.toThrow('Enter the password');
    world.mail.sync.wake();
    await expect.poll(() => world.heard.log.length).toBeGreaterThan(5);
    expect(world.status().state).toBe('needs_login');
    expect(world.proxy.count(LOGIN)).toBe(1);

    world.clock.jump(2 * 3_600_000);
    await expect.poll(() => world.proxy.count(LOGIN)).toBe(2);
    world.accounts.save(account, { password: PASSWORD });
    await expect.poll(() => world.status().state).toBe('synced');
    expect(world.heard.loginNeeded).toEqual([account.id]);
  });

  function damageOneTable(file: string, key: Buffer) {
    const db = connect(file, key);
    const pages = db.prepare(`SELECT rootpage FROM sqlite_schema WHERE tbl_name = 'bodies'`).pluck().all();
    const size = db.pragma('page_size', { simple: true });
    db.close();
    const handle = openSync(file, 'r+');
    for (const page of pages) writeSync(handle, Buffer.alloc(size, 0x55), 0, size, (page - 1) * size);
    closeSync(handle);
  }

  test.each([
    ['deleted', (file) => rmSync(file)],
    ['overwritten', (file) => writeFileSync(file, Buffer.alloc(statSync(file).size, 'junk'))],
    ['damaged inside', damageOneTable],
  ])('a mail.db that is %s is rebuilt, and no id is used again', async (_how, harm) => {
    const world = await withWork();
    await world.restart(async () => {
      harm(join(world.profileDir, 'mail.db'), world.vault.key);
      await world.client.append('Work', rawMessage({ subject: 'Three' }));
    });

    await expect.poll(world.places).toEqual(['Work: One', 'Work: Two', 'Work: Three']);
    expect(Math.min(...world.copy().map(({ id }) => id))).toBeGreaterThan(
      Math.max(...world.before.map(({ id }) => id)),
    );
  });
});

test('a mail.db from a newer version is refused untouched', () => {
  const vault = scratchVault();
  const { dir } = vault;
  const db = openMailDb(vault);
  db.pragma('user_version = 999');
  db.close();
  const before = readFileSync(join(dir, 'mail.db'));

  expect(() => openMailDb(vault)).toThrow(NewerProfileError);
  expect(readFileSync(join(dir, 'mail.db')).equals(before)).toBe(true);
});

import { randomBytes } from 'node:crypto';
import { chmodSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { unpackText } from '../../main/mail/copy/packed-text.ts';
import { dovecotMissing, messagesIn, rawMessage } from '../support/dovecot.ts';
import { BODY_FETCH, useDovecot } from './setup.ts';

const numbered = (count: number) => Array.from({ length: count }, (_, n) => rawMessage({ subject: `Number ${n + 1}` }));
const found = ({ db }, word) => db.prepare('SELECT count(*) FROM search_index(?)').pluck().get(word);

describe.skipIf(dovecotMissing)('copying', () => {
  const open = useDovecot();

  test('the newest inbox mail comes first, commands do not wait for the rest, and a restart resumes', async () => {
    const world = await open();
    await world.deliver(numbered(700));
    await world.client.append('Archive', rawMessage({ subject: 'Filed' }));
    let fetches = 0;
    world.proxy.onCommand = (text) => (BODY_FETCH.test(text) && ++fetches === 2 ? 'hold' : undefined);
    const { id } = world.add();
    await expect.poll(() => fetches).toBe(2);

    expect(world.copy().map(({ uid }) => uid)).toEqual(Array.from({ length: 200 }, (_, n) => 501 + n));
    expect(world.status()).toMatchObject({ state: 'syncing', complete: false, copied: 200, total: 700 });
    await world.mail.server(id).changeFlags(world.folder('INBOX'), [700], { add: ['\\Flagged'] });
    await world.mail.sync.reread(id, world.folder('INBOX'), [700]);
    expect(world.copy().at(-1)).toMatchObject({ flagged: 1 });

    await world.restart(() => {
      world.proxy.release();
      world.proxy.sent = '';
    });
    await world.synced();
    expect(world.status()).toMatchObject({ complete: true, copied: 701, total: 701 });
    expect(world.copy()).toHaveLength(701);
    expect(world.proxy.sent.match(/(?<=FETCH )\S+(?= .*BODY\.PEEK)/g).sort()).toEqual([
      '1',
      '1:50',
      '301:500',
      '51:300',
    ]);
    expect(world.mail.db.prepare('SELECT change FROM changes').pluck().all()).toEqual(['updated']);
  });

  test('a restart fetches no body again, and nothing is marked as read', async () => {
    const world = await open();
    await world.deliver(numbered(5));
    world.add();
    await world.synced();
    const before = world.copy();
    await world.restart(() => (world.proxy.sent = ''));
    expect(world.status()).toMatchObject({ complete: true, total: 5 });
    await world.synced();

    expect(world.copy()).toEqual(before);
    expect(world.proxy.count(/FETCH/)).toBe(0);
    expect((await messagesIn(world.client, 'INBOX')).flatMap(({ flags }) => flags)).toEqual([]);
  });

  test('new inbox mail arrives without a poll, over at most three connections', async () => {
    const world = await open({ pollMs: 3_600_000 });
    const { id } = world.add();
    await world.synced();
    await world.mail.server(id).listFolders();
    await expect.poll(() => world.proxy.sent).toContain('IDLE');
    await world.client.append('INBOX', rawMessage({ body: 'A quokka.' }));

    await expect.poll(() => found(world.mail, 'quokka')).toBe(1);
    expect(world.proxy.connections()).toBeLessThanOrEqual(3);
    expect(world.mail.db.prepare('SELECT change FROM changes').pluck().all()).toEqual(['added']);
  });

  test('two messages with one Message-ID stay two, each with its own id when both move', async () => {
    const world = await open();
    const same = { 'Message-ID': '<same@example.org>', Date: 'Mon, 5 Jan 2026 10:00:00 +0000' };
    for (const body of ['Pay 100.', 'Pay 900.']) await world.client.append('INBOX', rawMessage({ ...same, body }));
    world.add();
    await world.synced();
    const [first, second] = world.copy();

    await world.client.mailboxOpen('INBOX');
    await world.client.messageMove('2', 'Archive', { uid: true });
    await world.client.messageMove('1', 'Trash', { uid: true });
    await world.synced();
    expect(world.copy()).toMatchObject([
      { path: 'Archive', id: second.id },
      { path: 'Trash', id: first.id },
    ]);
  });

  test('a copy is a message of its own, until the original is deleted soon after', async () => {
    const world = await open();
    await world.client.append('INBOX', rawMessage());
    world.add();
    await world.synced();
    const [{ id }] = world.copy();

    await world.client.mailboxOpen('INBOX');
    await world.client.messageCopy('1', 'Archive');
    await world.synced();
    expect(new Set(world.copy().map((row) => row.id)).size).toBe(2);
    await world.client.messageDelete('1');
    await world.synced();
    expect(world.copy()).toMatchObject([{ path: 'Archive', id }]);
  });

  test('mail that Postern files and another program deletes, both between two looks, does not linger', async () => {
    const world = await open({ pollMs: 3_600_000 });
    const { id } = world.add();
    await world.synced();
    const uid = await world.mail.server(id).append('Archive', rawMessage(), []);
    await world.mail.sync.reread(id, world.folder('Archive'), [uid]);
    expect(world.places()).toEqual(['Archive: Hello']);

    await world.restart(async () => {
      await world.client.mailboxOpen('Archive');
      await world.client.messageDelete('1');
    });
    await world.synced();
    expect(world.places()).toEqual([]);
  });

  test('a large attachment stays on the server, while the text and small attachments are copied', async () => {
    const world = await open();
    const part = (type, name, content) =>
      `--b\nContent-Type: ${type}\nContent-Disposition: attachment; filename=${name}\n` +
      `Content-Transfer-Encoding: base64\n\n${content.toString('base64').replace(/.{76}/g, '$&\n')}\n`;
    const body =
      part('application/zip', 'film.zip', randomBytes(3_000_000)) +
      '--b\nContent-Type: multipart/alternative; boundary=a\n\n--a\nContent-Type: text/plain\n\nThe wombat film.\n--a--\n' +
      `${part('image/png', 'still.png', randomBytes(300))}--b--`;
    await world.client.append('INBOX', rawMessage({ 'Content-Type': 'multipart/mixed; boundary=b', body }));
    world.add();
    await world.synced();
    const { db } = world.mail;

    expect(world.proxy.bytesReceived).toBeLessThan(100_000);
    expect(unpackText(db.prepare('SELECT text FROM bodies').pluck().get())).toBe('The wombat film.');
    expect(found(world.mail, 'wombat')).toBe(1);
    expect(db.prepare('SELECT position, filename, size, downloaded FROM attachments').all()).toEqual([
      { position: 0, filename: 'film.zip', size: expect.closeTo(3_000_000, -2), downloaded: 0 },
      { position: 1, filename: 'still.png', size: 300, downloaded: 1 },
    ]);

    const [{ id }] = world.copy();
    await world.client.mailboxOpen('INBOX');
    await world.client.messageMove('1', 'Archive');
    await world.synced();
    expect(world.copy()).toMatchObject([{ path: 'Archive', id }]);
  });

  test('mail that cannot be read is listed with the reason, and holds up no other', async () => {
    const world = await open();
    const manyParts = `${'--b\n\nx\n'.repeat(1100)}--b--`;
    const files = await world.deliver([
      rawMessage({ subject: 'Before' }),
      rawMessage({ subject: 'Parts', 'Content-Type': 'multipart/mixed; boundary=b', body: manyParts }),
      Buffer.concat([rawMessage({ subject: 'Huge' }), Buffer.alloc(32 * 1024 * 1024, `${'x'.repeat(998)}\r\n`)]),
      rawMessage({ subject: 'Locked' }),
      rawMessage({ subject: 'After' }),
    ]);
    chmodSync(files[3], 0o000);
    world.add();
    await world.synced();
    const before = world.copy();
    expect(before.map(({ subject, unreadable }) => [subject, unreadable])).toEqual([
      ['Before', null],
      ['Parts', 'unparsable'],
      ['Huge', 'too_large'],
      ['', 'not_served'],
      ['After', null],
    ]);

    await world.restart(() => chmodSync(files[3], 0o666));
    await world.synced();
    expect(world.copy()[3]).toMatchObject({ id: before[3].id, subject: 'Locked', unreadable: null });
  });

  test('deleted mail and a removed account leave no text in the file', async () => {
    const world = await open();
    for (const subject of ['zanzibar', 'kilimanjaro']) await world.client.append('INBOX', rawMessage({ subject }));
    const { id } = world.add();
    await world.synced();
    const count = (table) => world.mail.db.prepare(`SELECT count(*) FROM ${table}`).pluck().get();
    // Every page, decrypted, with whatever deleted rows have left in it.
    const wordInFile = () => /anzibar|ilimanjaro/.exec(world.mail.db.serialize().toString('latin1'))?.[0];
    expect(wordInFile()).toBeDefined();

    await world.client.mailboxOpen('INBOX');
    await world.client.messageDelete('1');
    await world.synced();
    world.clock.jump(2 * 3_600_000);
    await world.synced();
    await expect.poll(() => [count('messages'), count('threads')]).toEqual([1, 1]);

    world.accounts.remove(id);
    await expect.poll(() => count('accounts')).toBe(0);
    await expect.poll(world.proxy.connections).toBe(0);
    expect(wordInFile()).toBeUndefined();
    expect(statSync(join(world.profileDir, 'mail.db-wal')).size).toBe(0);
  });
});

import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inflateRawSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { closing } from '../../main/store/database.ts';
import { MINUTE } from '../../shared/clock.ts';
import { answerTo, LETTER, restart, useSending } from '../sending/setup.ts';
import { dovecotMissing } from '../support/dovecot.ts';
import { startTestEngine } from '../support/engine.ts';
import { decryptedBytes, openWithKey } from '../support/open-with-key.ts';
import { filesIn, readableFiles } from './disk.ts';

const MARKER = 'zanzibarite';
const marked = (what) => ({
  to: [`${MARKER}@${MARKER}.example`],
  subject: `${what} ${MARKER}`,
  body: `${what} ${MARKER}`,
});

/** The tables in which the key shows the marker. */
async function tablesWithMarker(profile) {
  const found = [];
  for (const name of readdirSync(profile.profileDir).filter((each) => each.endsWith('.db'))) {
    closing(await openWithKey(profile, name), (db) => {
      for (const table of db.prepare(`SELECT name FROM sqlite_schema WHERE type = 'table'`).pluck().all()) {
        const values = db.prepare(`SELECT * FROM ${table}`).raw().all().flat().filter(Boolean);
        const texts = values.map((value) =>
          table === 'bodies' && value instanceof Buffer ? inflateRawSync(value) : value,
        );
        if (texts.some((text) => String(text).includes(MARKER))) found.push(`${name} ${table}`);
      }
    });
  }
  return found;
}

describe.skipIf(dovecotMissing)('mail on disk', () => {
  const setUp = useSending();

  /** Mail with the marker has been synced, read, drafted, declined, sent and scheduled. */
  async function afterADay() {
    const engine = await setUp({ inbox: [{ subject: `Synced ${MARKER}`, body: `Read ${MARKER}` }] });
    const { agent, calls, ask, queue, reaches } = engine;
    const [messageId] = (await agent.call('search_messages', { q: MARKER })).fenced.match(/msg_\w+/);
    expect((await agent.call('get_message', { messageId })).fenced).toContain(`Read ${MARKER}`);
    const { draftId } = (await agent.call('create_draft', marked('Drafted'))).data;
    await agent.call('update_draft', { messageId: draftId, ...marked('Redrafted') });
    const { request } = await ask(agent, { reply: { messageId, mode: 'reply' }, body: `Declined ${MARKER}` });
    await calls.decline({ ...answerTo(request), note: `No ${MARKER}` });
    await reaches(await queue(agent, marked('Sent')), 'sent');
    await queue(agent, { ...marked('Scheduled'), sendAt: new Date(engine.clock.now() + 30 * MINUTE).toISOString() });
    await expect
      .poll(() => tablesWithMarker(engine))
      .toEqual(
        expect.arrayContaining([
          'mail.db bodies',
          ...['shown', 'draft_versions', 'outbox_bytes', 'sealed_records'].map((table) => `state-copy.db ${table}`),
        ]),
      );
    return engine;
  }

  test('is in no file in readable form, while Postern runs or afterwards', async () => {
    const engine = await afterADay();
    expect(Object.keys(filesIn(engine.profileDir))).toEqual(expect.arrayContaining(['state.db-wal', 'mail.db-wal']));
    expect(readableFiles(engine.profileDir, MARKER, engine.email)).toEqual([]);
    await engine.stop();
    expect(readableFiles(engine.profileDir, MARKER, engine.email)).toEqual([]);
  });

  test('goes with its account at once, also from journals and kept files, and while sending is stopped', async () => {
    const first = await afterADay();
    const engine = await restart(first, () => writeFileSync(join(first.profileDir, 'state.db'), 'Damaged'));
    const { calls, accountId, profileDir } = engine;
    expect(await calls.previewRemoval({ accountId })).toEqual({ unsent: 2, keptFiles: 1 });
    await expect(calls.removeAccount({ accountId, unsent: 1 })).rejects.toThrow('nothing was removed');

    await calls.removeAccount({ accountId, unsent: 2 });
    // With the journals empty, no earlier version of a page is left.
    expect(filesIn(profileDir)).toMatchObject({ 'state.db-wal': '', 'state-copy.db-wal': '' });
    await expect.poll(() => filesIn(profileDir)['mail.db-wal']).toBe('');
    expect(await tablesWithMarker(engine)).toEqual([]);
    for (const name of ['state.db', 'state-copy.db', 'mail.db']) {
      expect([name, (await decryptedBytes(engine, name)).includes(MARKER)]).toEqual([name, false]);
    }
    expect(readdirSync(profileDir).filter((name) => name.startsWith('kept-'))).toEqual([]);
    expect((await calls.listOutbox()).items).toEqual([]);
    engine.clock.jump(31 * MINUTE);
    await engine.stop();
    expect(first.smtp.received).toHaveLength(1);
  });

  test('a request in the window ends with its account, and its call is answered', async () => {
    const { agent, ask, calls, accountId, seen } = await setUp();
    const { result } = await ask(agent);
    await calls.removeAccount({ accountId });
    expect([(await result).data.state, seen.request]).toEqual(['cancelled', null]);
  });

  test('an account stays while one of its messages is leaving', async () => {
    const { agent, queue, calls, accountId, smtp, reaches } = await setUp();
    const taken = Promise.withResolvers();
    smtp.hooks.data = () => taken.promise;
    const id = await queue(agent, LETTER);
    await reaches(id, 'sending');
    await expect(calls.removeAccount({ accountId })).rejects.toThrow('leaving right now');
    taken.resolve();
    await reaches(id, 'sent');
  });
});

test('not even the key shows a connection’s token', async () => {
  const engine = await startTestEngine();
  const { token, connectionId } = await engine.calls.createConnection({ name: 'Mine' });
  const bytes = await decryptedBytes(engine);
  expect([bytes.includes(connectionId), bytes.includes(token)]).toEqual([true, false]);
});

test('the practice mailbox’s file goes with it', async () => {
  const { calls, synced, profileDir } = await startTestEngine();
  const practiceFiles = () => readdirSync(profileDir).filter((name) => name.startsWith('practice'));
  const { accountId } = await calls.addPracticeAccount();
  await synced();
  expect(practiceFiles()).not.toEqual([]);
  expect(readableFiles(profileDir, 'practice.invalid')).toEqual([]);
  await calls.removeAccount({ accountId });
  expect(practiceFiles()).toEqual([]);
});

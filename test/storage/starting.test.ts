// Whatever state the files are in, a start either opens them or says why not. One that throws is tried for ever.
import fs, { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { closing } from '../../main/store/database.ts';
import { openProfile } from '../../main/store/profile.ts';
import { refusalFor } from '../../main/store/refusal-for.ts';
import { startTestEngine } from '../support/engine.ts';
import { memoryKeychain, openWithKey, scratchDir } from '../support/profile.ts';
import { damagePages, leavesOf, readableFiles, releasedProfile } from './disk.ts';

const stateOf = ({ profileDir }) => join(profileDir, 'state.db');
const keptIn = ({ profileDir }) => readdirSync(profileDir).filter((name) => name.startsWith('kept-'));
const inPlain = (profile, work) => closing(new Sqlite(stateOf(profile)), work);

async function opened({ profileDir, keychain }, afresh = false) {
  const { db, state } = await openProfile(profileDir, keychain, afresh);
  await state.anchor();
  const count = (table) => db.prepare(`SELECT count(*) FROM ${table}`).pluck().get();
  const found = { problem: state.problem, passwords: count('secrets'), activity: count('audit') };
  db.close();
  expect(readableFiles(profileDir)).toEqual([]);
  return found;
}

const WHOLE = { problem: undefined, passwords: 1, activity: 14 };

function replaceBytes(file, from, to) {
  const text = readFileSync(file, 'latin1');
  expect(text).toContain(from);
  writeFileSync(file, text.replaceAll(from, to), 'latin1');
}

test.each(['state.db', 'state-copy.db', 'mail.db'])('a rollback journal beside %s is no obstacle', async (name) => {
  const profile = await releasedProfile('0.1.0');
  await opened(profile);
  cpSync(stateOf(profile), join(profile.profileDir, 'state-copy.db'));
  writeFileSync(join(profile.profileDir, `${name}-journal`), 'x'.repeat(5000));
  expect(await opened(profile)).toEqual(WHOLE);
});

test('a profile whose first start was cut short by version 0.1.0 is a new one', async () => {
  const profile = { profileDir: scratchDir(), keychain: memoryKeychain() };
  inPlain(profile, (db) => db.pragma('journal_mode = WAL'));
  expect(await opened(profile)).toEqual({ problem: undefined, passwords: 0, activity: 0 });
});

describe('a released profile', () => {
  test('keeps what a kill left in its journal', async () => {
    const [running, profile] = [await releasedProfile('0.1.0'), await releasedProfile('0.1.0')];
    inPlain(running, (db) => {
      db.exec(`INSERT INTO audit (at, tool, ids, outcome) VALUES (0, 'get_message', '[]', 'ok')`);
      cpSync(running.profileDir, profile.profileDir, { recursive: true });
    });
    expect(await opened(profile)).toEqual({ ...WHOLE, activity: 15 });
  });

  test('whose accounts are damaged is mended, and its key is not blamed', async () => {
    const profile = await releasedProfile('0.1.0');
    damagePages(
      stateOf(profile),
      inPlain(profile, (db) => leavesOf(db, 'sealed_records')),
    );
    expect(await opened(profile)).toMatchObject({ problem: expect.stringMatching(/Lost: .*2 accounts/), activity: 14 });
  });

  test('with a row that reads as nonsense loses that row', async () => {
    const profile = await releasedProfile('0.1.0');
    replaceBytes(stateOf(profile), 'outcome TEXT NOT NULL', 'outcome TEXT         ');
    inPlain(profile, (db) => db.exec('UPDATE audit SET outcome = NULL WHERE id = 3'));
    expect(await opened(profile)).toEqual({
      ...WHOLE,
      problem: expect.stringContaining('Lost: an entry of Activity.'),
      activity: 13,
    });
    expect(keptIn(profile)).toHaveLength(1);
  });

  test.each(['ciphertext BLOB', 'outcome TEXT', 'json TEXT'])('loses nothing to a garbled “%s”', async (column) => {
    const profile = await releasedProfile('0.1.0');
    replaceBytes(stateOf(profile), column, `X${column.slice(1)}`);
    expect(await opened(profile)).toEqual(WHOLE);
  });

  test.each([
    ['a row without its parent', (db) => db.exec('PRAGMA foreign_keys = OFF; DELETE FROM mailboxes')],
    ['a garbled column', (db) => db.exec('ALTER TABLE changes RENAME mailbox_paths TO xailbox_paths')],
  ])('whose mail.db has %s gets a new one', async (_what, harm) => {
    const profile = await releasedProfile('0.1.0');
    closing(new Sqlite(join(profile.profileDir, 'mail.db')), harm);
    expect(await opened(profile)).toEqual(WHOLE);
  });

  test('that has lost its version number is kept aside', async () => {
    const profile = await releasedProfile('0.1.0');
    inPlain(profile, (db) => db.pragma('user_version = 0'));
    expect((await opened(profile)).problem).toContain('damaged');
    expect(keptIn(profile)).toHaveLength(1);
  });

  test('that starts afresh keeps its settings for review, and its passwords for the old key', async () => {
    const profile = { ...(await releasedProfile('0.1.0')), keychain: memoryKeychain() };
    const before = readFileSync(stateOf(profile));
    expect(await opened(profile, true)).toEqual({ problem: expect.any(String), passwords: 0, activity: 14 });
    const kept = await openWithKey(profile, keptIn(profile)[0]);
    expect(closing(kept, (db) => db.prepare('SELECT bytes FROM files').pluck().get()).equals(before)).toBe(true);
  });
});

test('a full disk is named, and each new attempt at a repair takes no more of it', async () => {
  const profile = await releasedProfile('0.1.0');
  damagePages(
    stateOf(profile),
    inPlain(profile, (db) => leavesOf(db, 'audit_by_time')),
  );
  const { openSync } = fs;
  const full = vi.spyOn(fs, 'openSync').mockImplementation((path, ...rest) => {
    if (path === `${stateOf(profile)}.new`) throw Object.assign(new Error('No space left'), { code: 'ENOSPC' });
    return openSync(path, ...rest);
  });
  const freeSpace = () => (full.mockRestore(), syncBuiltinESMExports());
  onTestFinished(freeSpace);
  syncBuiltinESMExports();
  for (let attempt = 0; attempt < 2; attempt++)
    expect(await opened(profile).catch(refusalFor)).toContain('disk is full');
  freeSpace();
  expect(await opened(profile)).toEqual({ ...WHOLE, problem: expect.stringContaining('Nothing was lost.') });
  expect(keptIn(profile)).toHaveLength(1);
});

test('a damaged practice mailbox says so, and does not cost every account its local copy', async () => {
  const profile = { profileDir: scratchDir(), keychain: memoryKeychain() };
  const first = await startTestEngine(profile);
  const { accountId } = await first.calls.addPracticeAccount();
  await first.synced();
  await first.stop();
  const name = `practice-${accountId}.db`;
  const pages = closing(await openWithKey(profile, name), (db) =>
    ['folders', 'items'].flatMap((it) => leavesOf(db, it)),
  );
  damagePages(join(profile.profileDir, name), pages);

  const { calls, seen, stop } = await startTestEngine(profile);
  onTestFinished(stop);
  await expect.poll(async () => (await calls.getStatus()).accounts[0].sync.problem).toContain('add it again');
  expect(seen.logs.map(({ event }) => event)).not.toContain('mail_db.damaged');
  await calls.removeAccount({ accountId });
  expect(readdirSync(profile.profileDir)).not.toContain(name);
});

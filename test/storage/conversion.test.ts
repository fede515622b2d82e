import fs, { copyFileSync, cpSync, readdirSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { closing, connect, openMigrated, versionOf } from '../../main/store/database.ts';
import { encrypt } from '../../main/store/encryption.ts';
import { openProfile } from '../../main/store/profile.ts';
import { memoryKeychain, openWithKey, scratchDir, scratchVault } from '../support/profile.ts';
import { damagePages, leavesOf, PROFILES, readableFiles, releasedProfile } from './disk.ts';

/** Words of the released profile's mail, drafts and Outbox. */
const WORDS = ['invoice', 'desk@example.invalid', 'Scheduled', 'practice.invalid'];

async function summaryOf({ profileDir, keychain }) {
  const { vault, db, state } = await openProfile(profileDir, keychain);
  await state.anchor();
  db.close();
  const count = (name, table) =>
    closing(connect(join(profileDir, name), vault.key), (each) =>
      each.prepare(`SELECT count(*) FROM ${table}`).pluck().get(),
    );
  const practice = readdirSync(profileDir).find((name) => name.startsWith('practice-'));
  return {
    problem: state.problem,
    inDoubt: state.inDoubt,
    state: ['sealed_records', 'secrets', 'outbox_bytes', 'audit', 'draft_versions'].map((table) =>
      count('state.db', table),
    ),
    mail: [count('mail.db', `search_index('invoice')`), count(practice, 'messages')],
    readable: readableFiles(profileDir, ...WORDS),
  };
}

/** The profile as a kill would leave it, before each step that changes which files there are. */
async function momentsOf({ profileDir, keychain }, work) {
  const moments = [];
  let isCopying = false;
  const entry = await keychain.read();
  for (const step of ['renameSync', 'rmSync', 'fsyncSync']) {
    const real = fs[step];
    vi.spyOn(fs, step).mockImplementation((...args) => {
      if (!isCopying && !/-(shm|journal)$/.test(args[0])) {
        isCopying = true;
        moments.push({ profileDir: scratchDir(), keychain: memoryKeychain() });
        cpSync(profileDir, moments.at(-1).profileDir, { recursive: true });
        isCopying = false;
      }
      return real(...args);
    });
  }
  syncBuiltinESMExports();
  await work().finally(() => {
    vi.restoreAllMocks();
    syncBuiltinESMExports();
  });
  for (const moment of moments) await moment.keychain.write(entry);
  return moments;
}

test('a released profile is encrypted whole, with what it had set aside, wherever a kill interrupts that', async () => {
  const profile = await releasedProfile('0.1.0');
  copyFileSync(
    join(profile.profileDir, 'state.db'),
    join(profile.profileDir, 'damaged-2026-01-01T000000.000Z-state.db'),
  );
  expect(readableFiles(profile.profileDir, ...WORDS)).toHaveLength(4);
  const moments = await momentsOf(profile, async () =>
    (await openProfile(profile.profileDir, profile.keychain)).db.close(),
  );
  expect(moments.length).toBeGreaterThan(20);

  const whole = await summaryOf(profile);
  expect(whole).toMatchObject({ problem: undefined, readable: [] });
  expect(Math.min(...whole.state, ...whole.mail)).toBeGreaterThan(0);
  for (const moment of moments) expect(await summaryOf(moment)).toEqual(whole);
  const kept = await openWithKey(
    profile,
    readdirSync(profile.profileDir).find((name) => name.startsWith('kept-')),
  );
  onTestFinished(() => void kept.close());
  expect(
    kept
      .prepare('SELECT bytes FROM files')
      .pluck()
      .get()
      .equals(fs.readFileSync(join(PROFILES, '0.1.0/state.db'))),
  ).toBe(true);
});

test('a released profile with a damaged index loses nothing, and no kill hides the repair from the user', async () => {
  const whole = await summaryOf(await releasedProfile('0.1.0'));
  const profile = await releasedProfile('0.1.0');
  const file = join(profile.profileDir, 'state.db');
  damagePages(
    file,
    closing(new Sqlite(file), (db) => leavesOf(db, 'audit_by_time')),
  );
  const moments = await momentsOf(profile, async () =>
    (await openProfile(profile.profileDir, profile.keychain)).db.close(),
  );
  for (const moment of [profile, ...moments.slice(-15)]) {
    expect(await summaryOf(moment)).toEqual({
      ...whole,
      problem: expect.stringContaining('Nothing was lost.'),
      state: whole.state.with(0, whole.state[0] + 1),
    });
  }
});

test('a converted mail.db has the schema and the rows of the old one', async () => {
  const [file, { key }] = [join((await releasedProfile('0.1.0')).profileDir, 'mail.db'), scratchVault()];
  const contents = (db) => [
    versionOf(db),
    db.pragma('integrity_check'),
    db.prepare('SELECT name, sql FROM sqlite_schema ORDER BY name').all(),
    ...db
      .prepare(`SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0 ORDER BY name`)
      .pluck()
      .all()
      .map((table) => db.prepare(`SELECT * FROM ${table}`).all()),
  ];
  const before = closing(connect(file, undefined), contents);
  encrypt(file, undefined, key);
  expect(closing(connect(file, key), contents)).toEqual(before);
});

test.runIf(process.platform === 'linux')('a large file is written once, so no temporary file holds it', () => {
  const { dir, key } = scratchVault();
  const file = join(dir, 'mail.db');
  // SQLite spills to a temporary file only what outgrows its cache of 16 MB.
  closing(new Sqlite(file), (db) =>
    db.exec(`CREATE TABLE bodies AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2500)
      SELECT zeroblob(10000) AS text FROM n`),
  );
  const written = () => Number(/wchar: (\d+)/.exec(fs.readFileSync('/proc/thread-self/io', 'utf8'))[1]);
  const before = written();
  encrypt(file, undefined, key);
  expect((written() - before) / fs.statSync(file).size).toBeCloseTo(1, 0);
});

test('a file that needs no key is not believed in a profile that is encrypted', async () => {
  const profile = await releasedProfile('0.1.0');
  await summaryOf(profile);
  copyFileSync(join(PROFILES, '0.1.0/mail.db'), join(profile.profileDir, 'mail.db'));
  expect(await summaryOf(profile)).toMatchObject({ mail: [0, expect.any(Number)], readable: [] });
  copyFileSync(join(PROFILES, '0.1.0/state.db'), join(profile.profileDir, 'state.db'));
  expect(await summaryOf(profile)).toMatchObject({ inDoubt: true, readable: [] });
});

test('a migration that rebuilds a table keeps its children, and one that orphans them is taken back', () => {
  const vault = scratchVault();
  const first = `CREATE TABLE parent (id INTEGER PRIMARY KEY);
    CREATE TABLE child (id INTEGER REFERENCES parent ON DELETE CASCADE);
    INSERT INTO parent VALUES (1); INSERT INTO child VALUES (1);`;
  const rebuild = `CREATE TABLE next (id INTEGER PRIMARY KEY, name TEXT); INSERT INTO next SELECT id, '' FROM parent;
    DROP TABLE parent; ALTER TABLE next RENAME TO parent;`;
  openMigrated(vault, 'a.db', [first]).close();
  expect(() => openMigrated(vault, 'a.db', [first, 'DELETE FROM parent'])).toThrow('without its parent');
  closing(openMigrated(vault, 'a.db', [first, rebuild]), (db) => {
    const children = () => db.prepare('SELECT count(*) FROM child').pluck().get();
    expect(children()).toBe(1);
    db.exec('DELETE FROM parent');
    expect(children()).toBe(0);
  });
});

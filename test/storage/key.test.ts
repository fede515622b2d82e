import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { openProfile } from '../../main/store/profile.ts';
import { startTestEngine } from '../support/engine.ts';
import { memoryKeychain, scratchDir } from '../support/profile.ts';
import { filesIn, releasedProfile } from './disk.ts';

const locked = () => Promise.reject(new Error('Locked'));
const ANOTHER_KEY = `${'ab'.repeat(32)}:7`;

/** As a kill leaves it, with journals that hold commits. */
async function usedProfile() {
  const engine = await startTestEngine();
  await engine.calls.createConnection({ name: 'Mine' });
  await engine.calls.updateRules({ paused: true });
  const [profileDir, keychain] = [scratchDir(), memoryKeychain()];
  cpSync(engine.profileDir, profileDir, { recursive: true });
  await keychain.write(await engine.keychain.read());
  return { profileDir, keychain };
}

async function start(options) {
  const engine = await startTestEngine(options);
  onTestFinished(engine.stop);
  return engine;
}

// SQLite rebuilds a journal's index whenever it reads, and the index holds no data.
const contentOf = (dir) => Object.entries(filesIn(dir)).filter(([name]) => !name.endsWith('-shm'));

describe.each([
  ['an encrypted profile', usedProfile],
  ['a profile of version 0.1.0', () => releasedProfile('0.1.0')],
])('%s', (_which, make) => {
  test('is left untouched while its key is out of reach, and opens whole once it is back', async () => {
    const { profileDir, keychain } = await make();
    const before = contentOf(profileDir);
    for (const [problem, read] of Object.entries({
      locked,
      missing: async () => null,
      malformed: async () => 'not a key',
      wrong: async () => ANOTHER_KEY,
    })) {
      const write = vi.fn();
      await expect(openProfile(profileDir, { read, write })).rejects.toMatchObject({ name: 'KeyError', problem });
      expect(write).not.toHaveBeenCalled();
      expect(contentOf(profileDir)).toEqual(before);
    }
    const { db, state } = await openProfile(profileDir, keychain);
    expect(state.problem).toBeUndefined();
    expect(db.prepare(`SELECT count(*) FROM sealed_records WHERE kind = 'token'`).pluck().get()).toBeGreaterThan(0);
    db.close();
  });
});

test('a new profile writes no key over one that a cancelled prompt hid', async () => {
  const keychain = memoryKeychain();
  await keychain.write(ANOTHER_KEY);
  const hiding = { ...keychain, read: async ({ certain }) => (certain ? keychain.read() : null) };
  await start({ profileDir: scratchDir(), keychain: hiding });
  expect(await keychain.read()).toContain(ANOTHER_KEY.slice(0, 64));
});

test.each([null, 'not a key', ANOTHER_KEY])('starting afresh from the entry %s keeps the old files', async (entry) => {
  const { profileDir, keychain: old } = await usedProfile();
  const keychain = memoryKeychain();
  await keychain.write(entry);
  const { calls } = await start({ profileDir, keychain, afresh: true });
  expect(await calls.getStatus()).toMatchObject({ sealProblem: undefined, paused: false });
  expect(await calls.listConnections()).toEqual([]);
  expect((await calls.getRules()).policy.mode).toBe('confirm');

  const folder = readdirSync(profileDir).find((name) => name.startsWith('before-'));
  const earlier = await start({ profileDir: join(profileDir, folder), keychain: old });
  expect(await earlier.calls.listConnections()).toMatchObject([{ name: 'Mine' }]);
});

test('starting afresh gives up nothing while the keychain is locked, or once the key is back', async () => {
  const { profileDir, keychain } = await usedProfile();
  await expect(openProfile(profileDir, { read: locked, write: locked }, true)).rejects.toMatchObject({
    problem: 'locked',
  });
  const { calls } = await start({ profileDir, keychain, afresh: true });
  expect(await calls.listConnections()).toMatchObject([{ name: 'Mine' }]);
});

test('a profile that was made without a keychain comes under the key, for review, once there is one', async () => {
  const profileDir = scratchDir();
  const first = await start({ profileDir, keychain: { read: locked, write: locked } });
  await first.calls.addPracticeAccount();
  await first.synced();
  const accounts = (await first.calls.listAccounts()).map(({ account, folders }) => ({ account, folders }));
  await first.stop();

  const second = await start({ profileDir });
  expect(await second.calls.listAccounts()).toMatchObject(accounts);
  expect((await second.calls.getStatus()).sealProblem).toContain('no keychain');
  await second.stop();
  await expect(openProfile(profileDir, { read: locked, write: locked })).rejects.toMatchObject({ problem: 'locked' });
});

import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { openProfile } from '../../main/store/profile.ts';
import { openWithKey } from './open-with-key.ts';

/** A folder that is removed when the current test ends. */
export function scratchDir() {
  const dir = mkdtempSync(join(tmpdir(), 'postern-'));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

/** Stands in for the system keychain where a test runs without Electron. */
export function memoryKeychain() {
  let held = null;
  return { read: async () => held, write: async (secret) => void (held = secret) };
}

export { movableClock } from './clock.ts';

export async function openState(profileDir, keychain = memoryKeychain()) {
  const profile = await openProfile(profileDir, keychain);
  await profile.state.anchor();
  return profile;
}

export const scratchVault = () => ({ dir: scratchDir(), key: randomBytes(32) });

export { openWithKey };

/** Runs a statement that must change something. */
export async function editWithKey(profile, sql, name = 'state.db') {
  const db = await openWithKey(profile, name);
  expect(db.prepare(sql).run().changes).toBeGreaterThan(0);
  db.close();
}

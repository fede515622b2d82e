import { closeSync, cpSync, openSync, readdirSync, readFileSync, writeSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { memoryKeychain, movableClock, scratchDir } from '../support/profile.ts';

export const PROFILES = fileURLToPath(new URL('../fixtures/profiles/', import.meta.url));

/** Every file below a folder, by name. */
export function filesIn(dir) {
  const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(paths.map((path) => [relative(dir, path), readFileSync(path, 'latin1')]));
}

/** The files in which `grep` would find any of the words, or that SQLite opens without a key. */
export function readableFiles(dir, ...words) {
  const gives = (text) => ['SQLite format 3', ...words].some((word) => text.toLowerCase().includes(word.toLowerCase()));
  return Object.entries(filesIn(dir)).flatMap(([name, text]) => (gives(text) ? name : []));
}

/** The pages of a table or an index that hold its entries. */
export function leavesOf(db, name) {
  return db.prepare(`SELECT pageno FROM dbstat WHERE name = ? AND pagetype = 'leaf'`).pluck().all(name);
}

/** Overwrites 64 bytes of each page, at the start of its list of entries unless `offset` says otherwise. */
export function damagePages(file, pages, offset = 0) {
  const handle = openSync(file, 'r+');
  for (const page of pages) writeSync(handle, Buffer.alloc(64, 0x55), 0, 64, (page - 1) * 4096 + offset);
  closeSync(handle);
}

export async function releasedProfile(version) {
  const [profileDir, keychain, clock] = [scratchDir(), memoryKeychain(), movableClock()];
  cpSync(join(PROFILES, version), profileDir, { recursive: true, filter: (file) => !file.endsWith('.json') });
  const recorded = JSON.parse(readFileSync(join(PROFILES, version, 'recorded.json'), 'utf8'));
  await keychain.write(recorded.keychain);
  clock.jump(recorded.at - clock.now());
  return { profileDir, keychain, clock, recorded };
}

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Keychain } from '../../shared/host.ts';
import type { KeyProblem } from '../../shared/status.ts';
import { unlessDamaged, type Database } from './database.ts';
import { MAIL_DB, peek, STATE_COPY, STATE_DB } from './database-files.ts';
import { examine } from './encryption.ts';
import { ProfileKey } from './profile-key.ts';
import { Seal } from './seal.ts';
import { moveOutOfTheWay } from './set-aside.ts';
import { oldSecrets } from './state-migrations/005-encrypted.ts';

/** The profile stays closed, and nothing was changed. */
export class KeyError extends Error {
  readonly problem: KeyProblem;

  constructor(problem: KeyProblem) {
    super(`The profile cannot be opened: its key is ${problem}.`);
    this.name = 'KeyError';
    this.problem = problem;
  }
}

/** A broken seal may only mean an edit. If no password opens either, the key is another profile's. */
function fitsPlainState(db: Database, key: ProfileKey | undefined): boolean {
  if (!key) return unlessDamaged(() => Seal.wasKeyed(db)) === false;
  const secrets = unlessDamaged(() => oldSecrets(db, key)) ?? [];
  return secrets.length === 0 || secrets.some(({ secret }) => secret !== undefined) || new Seal(db, key).isGenuine();
}

/** Whether the profile can be opened with this key, or with none. Any one file that opens tells damage from a wrong key. */
function fits(dir: string, key: ProfileKey | undefined): boolean {
  const formOf = (name: string): string => examine(join(dir, name), key?.derive('databases')).form;
  const [state, copy, mail] = [formOf(STATE_DB), formOf(STATE_COPY), formOf(MAIL_DB)];
  if (state === 'keyed' || copy === 'keyed') return true;
  if (state === 'plain' && copy !== 'unreadable')
    return peek(join(dir, STATE_DB), undefined, (db) => fitsPlainState(db, key));
  const forms = [state, copy, mail];
  const isOldAndDamaged = key !== undefined && copy === 'absent' && mail === 'plain';
  return forms.includes('keyed') || forms.includes('keyless') || isOldAndDamaged || !forms.includes('unreadable');
}

/** The profile's key, or undefined where there is no keychain. A key is made only where none can be lost by it. */
export async function findKey(dir: string, keychain: Keychain): Promise<ProfileKey | undefined> {
  const needsKey = (): boolean => !fits(dir, undefined);
  let entry = await ProfileKey.read(keychain, false);
  if (entry === 'missing' && !needsKey()) entry = await ProfileKey.read(keychain, true);
  if (entry instanceof ProfileKey) {
    if (fits(dir, entry)) return entry;
    throw new KeyError('wrong');
  }
  if (entry === 'malformed' || needsKey()) throw new KeyError(entry);
  return entry === 'missing' ? ProfileKey.create(keychain) : undefined;
}

/** Only at the user's word. Deletes nothing, and gives up no key that can still be read. */
export async function startAfresh(dir: string, keychain: Keychain): Promise<ProfileKey> {
  const entry = await ProfileKey.read(keychain, true);
  const key = entry === 'missing' || entry === 'malformed' ? await ProfileKey.create(keychain) : entry;
  if (!(key instanceof ProfileKey)) throw new KeyError('locked');
  if (fits(dir, key)) return key;
  const isShut = (name: string): boolean => examine(join(dir, name), key.derive('databases')).form === 'unreadable';
  moveOutOfTheWay(
    dir,
    readdirSync(dir).filter((name) => name.endsWith('.db') && isShut(name)),
  );
  return key;
}

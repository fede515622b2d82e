import { join } from 'node:path';
import { closing, connect } from '../../main/store/database.ts';
import { ProfileKey } from '../../main/store/profile-key.ts';

/** Opens one of a profile's databases, as a program that had the keychain's entry could. */
export async function openWithKey({ profileDir, keychain }, name = 'state.db') {
  return connect(join(profileDir, name), (await ProfileKey.read(keychain, false)).derive('databases'));
}

/** Every page of a database as the key shows it, with whatever deleted rows have left in them. */
export async function decryptedBytes(profile, name = 'state.db') {
  return closing(await openWithKey(profile, name), (db) => db.serialize().toString('latin1'));
}

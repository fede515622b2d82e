import { join } from 'node:path';
import { connect } from '../../main/store/database.ts';
import { ProfileKey } from '../../main/store/profile-key.ts';

/** Opens one of a profile's databases, as a program that had the keychain's entry could. */
export async function openWithKey({ profileDir, keychain }, name = 'state.db') {
  return connect(join(profileDir, name), (await ProfileKey.read(keychain, false)).derive('databases'));
}

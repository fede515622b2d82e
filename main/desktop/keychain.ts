import { realpathSync } from 'node:fs';
import type { Keychain } from '../../shared/host.ts';

export const SERVICE = 'Postern';
const PROBE = 'Is the keychain unlocked?';

/** Loaded on first use: on Linux the import itself fails without libsecret. */
const keytar = async (): Promise<typeof import('keytar')> => (await import('keytar')).default;

export function systemKeychain(profileDir: string): Keychain {
  const entry = realpathSync.native(profileDir);
  return {
    async read({ certain }) {
      const keychain = await keytar();
      // When its prompt is cancelled, a locked keyring says "no entry" to a read, but refuses a write.
      if (certain)
        await keychain.setPassword(SERVICE, PROBE, 'unlocked').then(() => keychain.deletePassword(SERVICE, PROBE));
      return keychain.getPassword(SERVICE, entry);
    },
    write: async (secret) => (await keytar()).setPassword(SERVICE, entry, secret),
  };
}

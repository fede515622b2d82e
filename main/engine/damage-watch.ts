import { join } from 'node:path';
import type { Vault } from '../store/database.ts';
import { isSound, STATE_DB } from '../store/database-files.ts';

/** Gives a check to run after an error. If it finds state.db damaged it says so, and asks for a restart, once. */
export function damageWatch({ dir, key }: Vault, restart: () => void): () => boolean {
  let isDamaged = false;
  return () => {
    if (isDamaged) return true;
    isDamaged = !isSound(join(dir, STATE_DB), key);
    if (isDamaged) setImmediate(restart);
    return isDamaged;
  };
}

import { copyFileSync, statSync } from 'node:fs';
import { applyKey, closing, connect, unlessDamaged, versionOf } from './database.ts';
import { peek, replaceDatabase } from './database-files.ts';

/** Without a keychain there is only the practice mailbox, and no secret to make a key of. */
export const NO_KEY = Buffer.alloc(32);

/** How a database opens. One that is `unreadable` is damaged, or under another key. */
export type Found =
  { form: 'absent' | 'unreadable' } | { form: 'keyed' | 'keyless' | 'plain'; key: Buffer | undefined; version: number };

/** Changes nothing on disk. */
export function examine(file: string, profileKey: Buffer | undefined): Found {
  if (!statSync(file, { throwIfNoEntry: false })?.size) return { form: 'absent' };
  const ways = [
    ...(profileKey ? [{ form: 'keyed', key: profileKey } as const] : []),
    { form: 'keyless', key: NO_KEY } as const,
    { form: 'plain', key: undefined } as const,
  ];
  for (const way of ways) {
    const version = unlessDamaged(() => peek(file, way.key, versionOf));
    if (version !== undefined) return { ...way, version };
  }
  return { form: 'unreadable' };
}

/** Puts a database under a new key. The work is done on a copy, so a kill cannot leave it under two. */
export function encrypt(file: string, from: Buffer | undefined, to: Buffer): void {
  replaceDatabase(file, (newFile) => {
    closing(connect(file, from), (db) => db.pragma('wal_checkpoint(TRUNCATE)'));
    copyFileSync(file, newFile);
    closing(connect(newFile, from), (db) => {
      db.pragma('journal_mode = DELETE');
      applyKey(db, 'rekey', to);
    });
  });
}

import { createDecipheriv, createHmac } from 'node:crypto';
import type { Database } from '../database.ts';
import type { ProfileKey } from '../profile-key.ts';

interface OldSecret {
  name: string;
  boundTo: string;
  /** Undefined if it does not open. */
  secret?: string;
}

/** Where the secret could be used, which its encryption covered. */
function bindingOf(db: Database, name: string): string {
  const record = (kind: string, id: string): string =>
    db
      .prepare<[string, string], string>('SELECT json FROM sealed_records WHERE kind = ? AND id = ?')
      .pluck()
      .get(kind, id) ?? '';
  if (name.startsWith('sign-in client ')) return name.slice('sign-in client '.length);
  if (name.startsWith('dav:'))
    return (JSON.parse(record('dav_login', name.slice('dav:'.length))) as { url: string }).url;
  const { imap, smtp, davUrl, signIn } = JSON.parse(record('account', name)) as Record<string, Record<string, unknown>>;
  const servers = [imap, smtp].map((server) => [
    server?.host,
    server?.port,
    server?.security,
    server?.pinnedCertificate,
  ]);
  return JSON.stringify([servers, davUrl, signIn]);
}

/** The secrets of a file that is not yet encrypted, each under AES-GCM: a nonce, a tag and the text. */
export function oldSecrets(db: Database, key: ProfileKey): OldSecret[] {
  const rows = db.prepare<[], { name: string; ciphertext: Buffer }>('SELECT * FROM secrets').all();
  return rows.map(({ name, ciphertext }) => {
    try {
      const boundTo = bindingOf(db, name);
      const decipher = createDecipheriv('aes-256-gcm', key.derive('secrets'), ciphertext.subarray(0, 12), {
        authTagLength: 16,
      })
        .setAAD(Buffer.from(`${name}\0${boundTo}`))
        .setAuthTag(ciphertext.subarray(12, 28));
      return {
        name,
        boundTo,
        secret: Buffer.concat([decipher.update(ciphertext.subarray(28)), decipher.final()]).toString(),
      };
    } catch {
      return { name, boundTo: '' };
    }
  });
}

/** The whole file is now encrypted, so secrets need no cipher of their own, and undo steps no signature. */
export function encrypted(db: Database, { key }: { key: ProfileKey | undefined }): void {
  const secrets = key ? oldSecrets(db, key) : [];
  db.exec(`
    DROP TABLE secrets;
    CREATE TABLE secrets (
      name TEXT PRIMARY KEY,
      bound_to TEXT NOT NULL,
      secret TEXT NOT NULL
    ) STRICT;
  `);
  const insert = db.prepare('INSERT INTO secrets VALUES (?, ?, ?)');
  for (const { name, boundTo, secret } of secrets) if (secret !== undefined) insert.run(name, boundTo, secret);

  const sealKey = key?.derive('seal') ?? Buffer.alloc(32);
  db.function('tag_of', (undo) =>
    createHmac('sha256', sealKey)
      .update(JSON.stringify(['tag', undo]))
      .digest('hex'),
  );
  db.exec(`
    UPDATE audit SET undo = NULL WHERE undo IS NOT NULL AND undo_tag IS NOT tag_of(undo);
    ALTER TABLE audit DROP COLUMN undo_tag;
  `);
}

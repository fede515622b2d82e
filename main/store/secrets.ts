import { Refusal } from '../../shared/refusal.ts';
import type { Database } from './database.ts';

export const NO_KEYCHAIN =
  'Postern found no system keychain, so it cannot keep a password safe and offers only the practice mailbox. ' +
  'Unlock or install a keychain (on Linux, GNOME Keyring or KWallet), then restart Postern.';

/**
 * Passwords and tokens. `boundTo` says where a secret may be used (such as the servers' names), so that an account that
 * was restored from an earlier copy cannot take a newer password to its old server.
 */
export class Secrets {
  /** False where there is no keychain, and so no key that would protect them. */
  readonly available: boolean;
  readonly #db: Database;

  constructor(db: Database, available: boolean) {
    this.#db = db;
    this.available = available;
  }

  write(name: string, boundTo: string, secret: string): void {
    if (!this.available) throw new Refusal('not_supported', NO_KEYCHAIN);
    this.#db.prepare('INSERT OR REPLACE INTO secrets VALUES (?, ?, ?)').run(name, boundTo, secret);
  }

  /** Undefined when the secret is missing or is for another place; the user must then log in again. */
  read(name: string, boundTo: string): string | undefined {
    return this.#db
      .prepare<[string, string], string>('SELECT secret FROM secrets WHERE name = ? AND bound_to = ?')
      .pluck()
      .get(name, boundTo);
  }

  delete(name: string): void {
    this.#db.prepare('DELETE FROM secrets WHERE name = ?').run(name);
  }
}

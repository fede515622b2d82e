import { hash, randomBytes } from 'node:crypto';
import { z } from 'zod';
import type { IssuedToken } from '../../shared/calls/connections.ts';
import type { Clock } from '../../shared/clock.ts';
import {
  connection,
  DEFAULT_CONNECTION_SETTINGS,
  type Connection,
  type ConnectionSettings,
  type Reach,
} from '../../shared/connection.ts';
import { isAtOrBelow } from '../../shared/folder-path.ts';
import { randomId } from '../../shared/ids.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { Records, SealedState } from '../store/sealed-state.ts';

export function reachOf({ accountIds, hiddenFolders, seesSignInCodes }: Connection, accounts: { id: string }[]): Reach {
  return {
    accountIds: accounts.map(({ id }) => id).filter((id) => accountIds?.includes(id) ?? true),
    hiddenFolders,
    seesSignInCodes,
  };
}

/** The clients' credentials. A token is stored only as its hash. */
export class Connections {
  readonly #state: SealedState;
  readonly #clock: Clock;
  readonly #records: Records<Connection>;
  readonly #tokens: Records<{ hash: string; connectionId: string }>;
  readonly #greetedAt = new Map<string, number>();
  readonly #dropListeners: ((connectionId: string) => void)[] = [];

  constructor(state: SealedState, clock: Clock) {
    this.#state = state;
    this.#clock = clock;
    this.#records = state.records('connection', connection);
    this.#tokens = state.records('token', z.object({ hash: z.string(), connectionId: z.string() }));
  }

  all(): Connection[] {
    return this.#records.all();
  }

  /** Undefined once it is revoked or has expired. */
  active(id: string): Connection | undefined {
    const found = this.#records.get(id);
    return found && this.#clock.now() < (found.expiresAt ?? Infinity) ? found : undefined;
  }

  authenticate(token: string): Connection | undefined {
    const found = this.#tokens.get(hash('sha256', token));
    return found && this.active(found.connectionId);
  }

  /** Notes a request, and says whether it is the first with the connection's token since Postern started. */
  greet(id: string): boolean {
    if (this.#greetedAt.has(id)) return false;
    this.#greetedAt.set(id, this.#clock.now());
    return true;
  }

  greetedAt(id: string): number | undefined {
    return this.#greetedAt.get(id);
  }

  /** Called inside the transaction that replaces or revokes a connection's token. */
  onTokensDropped(listener: (connectionId: string) => void): void {
    this.#dropListeners.push(listener);
  }

  create(settings: Partial<ConnectionSettings> & { name: string }): IssuedToken {
    const id = randomId('key');
    return this.#state.transaction(() => {
      this.#records.put(id, { ...DEFAULT_CONNECTION_SETTINGS, ...settings, id, createdAt: this.#clock.now() });
      return this.rotate(id);
    });
  }

  update(id: string, settings: Partial<ConnectionSettings>): void {
    this.#records.put(id, { ...this.#existing(id), ...settings });
  }

  rotate(id: string): IssuedToken {
    const connectionId = this.#existing(id).id;
    const token = `pst_${randomBytes(32).toString('base64url')}`;
    const tokenHash = hash('sha256', token);
    this.#state.transaction(() => {
      this.#dropTokens(id);
      this.#tokens.put(tokenHash, { hash: tokenHash, connectionId });
    });
    return { connectionId, token };
  }

  revoke(id: string): void {
    this.#state.transaction(() => {
      this.#dropTokens(id);
      this.#records.delete(id);
    });
  }

  /** Keeps what was hidden hidden. The old path stays too, in case the rename is taken back. */
  followRename(accountId: string, from: string, to: string, delimiter: string): void {
    for (const { id, hiddenFolders } of this.all()) {
      const paths = hiddenFolders.filter((folder) => folder.accountId === accountId).map(({ path }) => path);
      const wasHidden = paths.some((path) => isAtOrBelow({ path: from, delimiter }, path));
      if (wasHidden && !paths.includes(to))
        this.update(id, { hiddenFolders: [...hiddenFolders, { accountId, path: to }] });
    }
  }

  #existing(id: string): Connection {
    const found = this.#records.get(id);
    if (!found) throw new Refusal('not_found', 'That connection no longer exists.');
    return found;
  }

  #dropTokens(id: string): void {
    for (const token of this.#tokens.all()) if (token.connectionId === id) this.#tokens.delete(token.hash);
    for (const listener of this.#dropListeners) listener(id);
    this.#greetedAt.delete(id);
  }
}

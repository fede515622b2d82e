import { hash, randomBytes } from 'node:crypto';
import { z } from 'zod';
import type { Account } from '../../shared/account.ts';
import { addressKey } from '../../shared/address.ts';
import type { IssuedToken } from '../../shared/calls/connections.ts';
import type { Clock } from '../../shared/clock.ts';
import {
  connection,
  DEFAULT_CONNECTION_SETTINGS,
  reachesAccount,
  type Connection,
  type ConnectionSettings,
  type Reach,
} from '../../shared/connection.ts';
import {
  afterChoice,
  limitFor,
  standingOf,
  withShown,
  type FolderChoice,
  type FolderLimit,
  type ListedFolder,
} from '../../shared/folder-limit.ts';
import { randomId } from '../../shared/ids.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { Records, SealedState } from '../store/sealed-state.ts';

export function reachOf(of: Connection, accounts: Account[]): Reach {
  return {
    accountIds: accounts.filter(({ email }) => reachesAccount(of, email)).map(({ id }) => id),
    folderLimits: of.folderLimits,
    seesSignInCodes: of.seesSignInCodes,
  };
}

/** What a connection can do without. If it has lost what says how far it reaches, it stops working. */
const STAND_INS: Partial<Connection> = {
  name: 'Unnamed connection',
  createdAt: 0,
  waitSeconds: DEFAULT_CONNECTION_SETTINGS.waitSeconds,
  muted: true,
  maySendWithoutAsking: false,
  seesSignInCodes: false,
};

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
    this.#records = state.records('connection', connection, { fallback: STAND_INS });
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
      const createdAt = this.#clock.now();
      this.#records.put(id, { ...DEFAULT_CONNECTION_SETTINGS, ...settings, id, createdAt, folderLimits: [] });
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

  /** The allow-list ends when the user hides nothing more and none of the `present` folders is waiting. */
  chooseFolder(id: string, email: string, choice: FolderChoice, present: ListedFolder[]): void {
    const before = limitFor(this.#existing(id).folderLimits, email);
    if (!before && !choice.hidden) return;
    const limit = afterChoice(addressKey(email), before, choice);
    const showsAll = present.length > 0 && present.every((folder) => standingOf(folder, limit) === 'shown');
    this.#setLimit(id, email, limit.hidden.length === 0 && showsAll ? undefined : limit);
  }

  /** Lets the connection see a folder that Postern has just made on its behalf. */
  showOwnFolder(id: string, email: string, folder: ListedFolder): void {
    const limit = limitFor(this.#records.get(id)?.folderLimits ?? [], email);
    if (limit && standingOf(folder, limit) === 'waiting') this.#setLimit(id, email, withShown(limit, [folder]));
  }

  #setLimit(id: string, email: string, limit: FolderLimit | undefined): void {
    const stored = this.#existing(id);
    const others = stored.folderLimits.filter(({ address }) => address !== addressKey(email));
    this.#records.put(id, { ...stored, folderLimits: limit ? [...others, limit] : others });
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

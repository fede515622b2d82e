import { EventEmitter } from 'node:events';
import { DAY, type Clock } from '../../shared/clock.ts';
import type { SendState } from '../../shared/outbox.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { Audit } from '../access/audit.ts';
import type { Records, SealedState } from '../store/sealed-state.ts';
import { addressesOf, digestOf, send, undelivered, type Send } from './send.ts';

export const KEPT_DAYS = 30;

/** Nothing leads back to `pending` or from an end to `queued`: sending again is a new row with a new approval. */
const NEXT_STATES: Record<SendState, SendState[]> = {
  pending: ['queued', 'held', 'declined', 'expired', 'cancelled', 'unknown'],
  queued: ['sending', 'held', 'cancelled', 'failed', 'sent', 'unknown'],
  sending: ['sent', 'queued', 'failed', 'unknown'],
  held: ['cancelled', 'sent', 'unknown'],
  unknown: ['sent'],
  declined: [],
  expired: [],
  cancelled: [],
  sent: [],
  failed: [],
};

/** Nobody needs the message any more. */
export function isSpent(row: Send): boolean {
  if (row.deliveredAt !== undefined && !row.filed) return false;
  if (row.dismissed) return true;
  if (row.state === 'sent') return undelivered(row).length === 0;
  return ['declined', 'expired', 'cancelled'].includes(row.state) && !row.approval && !row.askedContentHash;
}

/** Every send and its bytes. Each change of state commits together with its audit entry. */
export class Outbox extends EventEmitter<{ changed: []; entered: [Send] }> {
  readonly #state: SealedState;
  readonly #audit: Audit;
  readonly #clock: Clock;
  readonly #records: Records<Send>;
  readonly #announced = new Map<string, SendState>();

  constructor(state: SealedState, audit: Audit, clock: Clock) {
    super();
    // Each waiting call listens.
    this.setMaxListeners(0);
    this.#state = state;
    this.#audit = audit;
    this.#clock = clock;
    this.#records = state.records('send', send);
    for (const { id, state: known } of this.all()) this.#announced.set(id, known);
    state.onChange((kind) => kind === 'send' && this.#announce());
  }

  /** Oldest first. */
  all(): Send[] {
    return this.#records.all();
  }

  inState(...states: SendState[]): Send[] {
    return this.all().filter(({ state }) => states.includes(state));
  }

  find(id: string): Send | undefined {
    return this.#records.get(id);
  }

  get(id: string): Send {
    const found = this.find(id);
    if (!found) throw new Refusal('not_found', 'There is no such send.');
    return found;
  }

  /** Undefined unless the stored bytes are exactly the frozen ones. */
  bytesOf({ id, frozen }: Send): Buffer | undefined {
    const bytes = this.#state.db
      .prepare<[string], Buffer>('SELECT bytes FROM outbox_bytes WHERE outbox_id = ?')
      .pluck()
      .get(id);
    return bytes && digestOf(frozen, bytes) === frozen.digest ? bytes : undefined;
  }

  /** Adds a send, or replaces a pending one with its edit. */
  put(added: Send, bytes: Buffer): void {
    this.#state.transaction(() => {
      this.#state.db.prepare('INSERT OR REPLACE INTO outbox_bytes VALUES (?, ?)').run(added.id, bytes);
      this.#write(added);
    });
  }

  update(id: string, change: Partial<Send>): Send {
    const current = this.get(id);
    const next = { ...current, ...change };
    if (next.state !== current.state) {
      if (!NEXT_STATES[current.state].includes(next.state))
        throw new Error(`${current.state} cannot become ${next.state}`);
      Object.assign(next, { reason: change.reason, updatedAt: this.#clock.now() });
    }
    this.#state.transaction(() => this.#write(next));
    return next;
  }

  /** Stops what has not gone. A message that some recipient already has stays `sent`. */
  stop(id: string, state: 'cancelled' | 'failed', reason: string, change: Partial<Send> = {}): Send {
    const { delivered } = { ...this.get(id), ...change };
    return this.update(id, { ...change, state: delivered.length > 0 ? 'sent' : state, reason });
  }

  /** Whatever the user approved or edited and that did not go is kept until they deal with it. */
  forgetOld(): void {
    const oldest = this.#clock.now() - KEPT_DAYS * DAY;
    this.#state.transaction(() => {
      for (const row of this.all().filter(isSpent)) {
        const old = row.updatedAt < oldest;
        if (old) this.#records.delete(row.id);
        if (old || row.dismissed) this.#state.db.prepare('DELETE FROM outbox_bytes WHERE outbox_id = ?').run(row.id);
      }
    });
  }

  /** Leaves no text and no address. The row itself stays, so that a repeated call still finds that it was dealt with. */
  erase(id: string): void {
    this.#state.transaction(() => {
      const { state, frozen } = this.get(id);
      if (NEXT_STATES[state].includes('cancelled')) this.stop(id, 'cancelled', 'The account was removed.');
      const noAddress = { accountEmail: '', from: '', recipients: [], messageId: '', event: undefined };
      this.update(id, {
        frozen: { ...frozen, ...noAddress, subject: '' },
        delivered: [],
        rejected: [],
        note: undefined,
        serverReply: undefined,
        filed: true,
        dismissed: true,
      });
      this.#state.db.prepare('DELETE FROM outbox_bytes WHERE outbox_id = ?').run(id);
    });
  }

  #write(next: Send): void {
    const { id, state, requester, frozen } = next;
    if (state !== this.find(id)?.state) {
      const ids = [id, frozen.accountId, frozen.draft?.id ?? []].flat();
      this.#audit.record({ connection: requester, tool: 'send', outcome: state, ids, recipients: addressesOf(frozen) });
    }
    this.#records.put(id, next);
  }

  #announce(): void {
    const entered = this.all().filter(({ id, state }) => this.#announced.get(id) !== state);
    for (const { id, state } of entered) this.#announced.set(id, state);
    for (const row of entered) this.emit('entered', row);
    this.emit('changed');
  }
}

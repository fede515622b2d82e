import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { HOUR, SECOND } from '../../shared/clock.ts';
import { errorFacts } from '../../shared/error-facts.ts';
import type { Log } from '../../shared/host.ts';
import { Refusal } from '../../shared/refusal.ts';
import { ownTurn } from '../mail/copy/turns.ts';
import type { Mail } from '../mail/mail.ts';
import type { CollectionServer } from '../providers/collection-server.ts';
import { heldIn, removeItem, saveCollections, saveItem, saveToken } from './copy.ts';
import type { Indexed, Kind, StoredCollection } from './copy.ts';

const FRESH_FOR = 2 * SECOND;
const REST_AFTER_FAILURE = 15 * SECOND;
/** A refused login that is tried often gets the account locked. */
const REST_AFTER_REFUSAL = HOUR;
const READER_PATIENCE = 4 * SECOND;
const ITEMS_IN_A_TURN = 100;

export interface SyncNeeds {
  mail: Mail;
  index: Record<Kind, (text: string) => Indexed>;
  log: Log;
  statusChanged(): void;
}

/** Keeps the copy of one account's calendars, or its address books, in step with the server. */
export class CollectionSync {
  /** Why the last pass failed. */
  problem: Refusal | undefined;
  hasRun = false;
  readonly #needs: SyncNeeds;
  readonly #of: { accountId: string; kind: Kind; server: CollectionServer; signal: AbortSignal };
  readonly #inTurn = pLimit(1);
  #passesUnderWay = 0;
  #endedAt = -Infinity;

  constructor(needs: SyncNeeds, of: { accountId: string; kind: Kind; server: CollectionServer; signal: AbortSignal }) {
    this.#needs = needs;
    this.#of = of;
  }

  /** A pass that starts after this call. It never rejects. */
  refresh(): Promise<void> {
    this.#passesUnderWay++;
    return this.#inTurn(() => this.#run()).finally(() => this.#passesUnderWay--);
  }

  /** Runs a pass if one is due. */
  catchUp(): Promise<boolean> {
    const rest = this.problem?.code === 'not_allowed' ? REST_AFTER_REFUSAL : REST_AFTER_FAILURE;
    const isDue = Math.abs(this.#needs.mail.clock.now() - this.#endedAt) >= (this.problem ? rest : FRESH_FOR);
    if (isDue && this.#passesUnderWay === 0) void this.refresh();
    return this.settled();
  }

  /** Whether the passes under way end before a reader would lose patience. */
  settled(): Promise<boolean> {
    return Promise.race([this.#inTurn(() => true), sleep(READER_PATIENCE, false, { ref: false })]);
  }

  async #run(): Promise<void> {
    const { mail, log } = this.#needs;
    const { accountId, kind, server, signal } = this.#of;
    let failure: unknown;
    try {
      const listed = await server.listCollections();
      signal.throwIfAborted();
      for (const collection of saveCollections(mail, accountId, kind, listed)) {
        // One calendar that fails must not keep the others stale.
        await this.#copy(collection).catch((error: unknown) => (failure = error));
      }
    } catch (error) {
      failure = error;
    }
    if (signal.aborted) return;
    if (failure) {
      log('collections.sync_failed', { accountId, kind, ...errorFacts(failure) });
      mail.repairIfDamaged(failure);
    }
    const unexpected = failure ? new Refusal('internal_error', 'Postern could not copy them.') : undefined;
    this.problem = failure instanceof Refusal ? failure : unexpected;
    this.hasRun = true;
    this.#endedAt = mail.clock.now();
    this.#needs.statusChanged();
  }

  async #copy(collection: StoredCollection): Promise<void> {
    const { mail, index } = this.#needs;
    const { server, signal } = this.#of;
    const { changed, removed, token } = await server.changes(collection.href, heldIn(mail.db, collection));
    for (let at = 0; at < changed.length; at += ITEMS_IN_A_TURN) {
      await ownTurn();
      signal.throwIfAborted();
      mail.db.transaction(() => {
        for (const item of changed.slice(at, at + ITEMS_IN_A_TURN)) {
          saveItem(mail, collection, { ...item, ...index[collection.kind](item.text) });
        }
      })();
    }
    signal.throwIfAborted();
    mail.db.transaction(() => {
      for (const href of removed) removeItem(mail, collection, href);
      saveToken(mail.db, collection, token);
    })();
  }
}

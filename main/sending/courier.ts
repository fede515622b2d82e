import { MINUTE, SECOND } from '../../shared/clock.ts';
import { errorFacts } from '../../shared/error-facts.ts';
import type { Delivery } from '../providers/transport/transport.ts';
import { attempt, holdIfClockWentBack, recordDelivery } from './attempt.ts';
import type { Sending } from './context.ts';
import { fileDelivered, settleUnknown } from './filing.ts';
import type { Send } from './send.ts';
import { STOPPED, voidAllRequests, voidStaleRequests } from './void.ts';

/** Deadlines are compared with the clock this often, since sleep and clock changes defeat long timers. */
const TICK = SECOND / 2;
const SLOWEST_LOOK = 10 * MINUTE;

function awaitsFiling({ deliveredAt, filed }: Send): boolean {
  return deliveredAt !== undefined && !filed;
}

/** After a first delivery, the copy in Sent says nothing about a later attempt. */
function awaitsProof({ state, deliveredAt, dismissed }: Send): boolean {
  return state === 'unknown' && deliveredAt === undefined && !dismissed;
}

/** Moves the outbox along: voids stale requests, delivers what is due, and files what has gone. */
export class Courier {
  readonly #sending: Sending;
  /** One delivery for each account, and one look at Sent for each send. */
  readonly #busy = new Map<string, Promise<void>>();
  /** Outcomes that the disk has not taken yet. Their sends stay `sending`, so they are never tried again. */
  readonly #unrecorded = new Map<string, Delivery>();
  readonly #lastLookAt = new Map<string, number>();
  #timer: NodeJS.Timeout | undefined;
  #stopped = false;

  constructor(sending: Sending) {
    this.#sending = sending;
    sending.state.onChange(() => this.wake());
    this.wake();
  }

  wake(delay = 0): void {
    clearTimeout(this.#timer);
    if (!this.#stopped) this.#timer = setTimeout(() => this.#tick(), delay);
  }

  /** Voids the requests at once, and lets a delivery that has begun finish. */
  async stop(): Promise<void> {
    this.#stopped = true;
    clearTimeout(this.#timer);
    this.#run('stop', async () => voidAllRequests(this.#sending, STOPPED));
    await Promise.all(this.#busy.values());
  }

  #tick(): void {
    const { outbox, clock } = this.#sending;
    const live = outbox
      .all()
      .filter(
        (send) => ['pending', 'queued', 'sending'].includes(send.state) || awaitsFiling(send) || awaitsProof(send),
      );
    if (live.length > 0) this.wake(TICK);
    this.#run('upkeep', async () => {
      for (const id of this.#unrecorded.keys()) this.#record(id);
      voidStaleRequests(this.#sending);
      holdIfClockWentBack(this.#sending);
    });
    for (const send of live) {
      const isDue = send.state === 'queued' && clock.now() >= (send.retryAt ?? send.dueAt ?? Infinity);
      if (isDue) this.#run(send.frozen.accountId, () => this.#deliver(send.id));
      if (awaitsFiling(send)) this.#look(send, fileDelivered);
      else if (awaitsProof(send)) this.#look(send, settleUnknown);
    }
  }

  async #deliver(id: string): Promise<void> {
    const delivery = await attempt(this.#sending, id);
    if (!delivery) return;
    this.#unrecorded.set(id, delivery);
    this.#record(id);
  }

  #record(id: string): void {
    const delivery = this.#unrecorded.get(id);
    if (delivery) recordDelivery(this.#sending, id, delivery);
    this.#unrecorded.delete(id);
    this.#lastLookAt.delete(id);
  }

  /** Looks less often as the send gets older. */
  #look(send: Send, look: (sending: Sending, send: Send) => Promise<void>): void {
    const now = this.#sending.clock.now();
    const pause = Math.min(SLOWEST_LOOK, Math.max(SECOND, (now - send.updatedAt) / 4));
    if (this.#busy.has(send.id) || Math.abs(now - (this.#lastLookAt.get(send.id) ?? 0)) < pause) return;
    this.#lastLookAt.set(send.id, now);
    this.#run(send.id, () => look(this.#sending, send));
  }

  #run(key: string, work: () => Promise<void>): void {
    if (this.#busy.has(key)) return;
    const running = work()
      .catch((error: unknown) => {
        this.#sending.shell.log('outbox.step_failed', { key, ...errorFacts(error) });
        this.#sending.mail.repairIfDamaged(error);
      })
      .finally(() => this.#busy.delete(key));
    this.#busy.set(key, running);
  }
}

import { SECOND } from '../../shared/clock.ts';
import type { Outbox } from './outbox.ts';
import type { Presence } from './presence.ts';
import type { Queue } from './queue.ts';
import { ON_ITS_WAY, type Send } from './send.ts';

const PROGRESS_INTERVAL = 5 * SECOND;

export interface Waiter {
  seconds: number;
  signal: AbortSignal;
  progress(message: string): void;
}

/** The calls that are waiting on a send. */
export class Waits {
  readonly #outbox: Outbox;
  readonly #presence: Presence;
  readonly #queue: Queue;
  readonly #callsFor = new Map<string, number>();
  #isStopping = false;

  constructor(outbox: Outbox, presence: Presence, queue: Queue) {
    this.#outbox = outbox;
    this.#presence = presence;
    this.#queue = queue;
  }

  /** Postern is about to cut off the calls itself, which withdraws nothing. */
  stop(): void {
    this.#isStopping = true;
  }

  forOutcome(id: string, waiter: Waiter): Promise<void> {
    return this.#while(id, waiter, ({ state }) => ON_ITS_WAY.includes(state));
  }

  /** Waits for as long as an answer is likely. If the last call that waits is cancelled, the request is withdrawn. */
  async forAnswer(id: string, waiter: Waiter): Promise<Send> {
    this.#callsFor.set(id, (this.#callsFor.get(id) ?? 0) + 1);
    await this.#while(
      id,
      waiter,
      ({ state, requester }) => state === 'pending' && this.#presence.isLikelyToAnswer(requester?.id),
    );
    const others = (this.#callsFor.get(id) ?? 1) - 1;
    if (others > 0) this.#callsFor.set(id, others);
    else this.#callsFor.delete(id);
    if (!waiter.signal.aborted) {
      if (this.#outbox.get(id).state === 'pending') this.#presence.passOver(id);
    } else if (others === 0 && !this.#isStopping) this.#queue.close(id, 'cancelled', 'The agent withdrew the request.');
    return this.#outbox.get(id);
  }

  /** Also ends when the time is up, or the caller has gone. */
  #while(id: string, { seconds, signal, progress }: Waiter, goesOn: (send: Send) => boolean): Promise<void> {
    const [outbox, presence] = [this.#outbox, this.#presence];
    const report = (): void =>
      progress(outbox.get(id).state === 'pending' ? 'Waiting for the user in Postern’s window' : 'Sending');
    return new Promise((resolve) => {
      const ticker = setInterval(report, PROGRESS_INTERVAL);
      const timer = setTimeout(finish, seconds * SECOND);
      function finish(): void {
        clearInterval(ticker);
        clearTimeout(timer);
        outbox.off('changed', look);
        presence.off('changed', look);
        signal.removeEventListener('abort', finish);
        resolve();
      }
      function look(): boolean {
        const isOver = signal.aborted || !goesOn(outbox.get(id));
        if (isOver) finish();
        return isOver;
      }
      outbox.on('changed', look);
      presence.on('changed', look);
      signal.addEventListener('abort', finish);
      if (!look()) report();
    });
  }
}

import { MINUTE, SECOND } from '../../shared/clock.ts';
import type { EngineStatus } from '../../shared/status.ts';
import { showNotification } from './notifications.ts';

/** Mail that leaves later than this was scheduled, and there is time to open Outbox. */
const LONGEST_WAIT = 5 * MINUTE;

/** Puts Undo one click away for as long as it can work: the window has closed by then, and not every desktop has a tray. */
export class UndoNotices {
  readonly #undo: (outboxId: string) => void;
  /** How to withdraw the notice of each queued message. */
  readonly #seen = new Map<string, () => void>();

  constructor(undo: (outboxId: string) => void) {
    this.#undo = undo;
  }

  show(all: EngineStatus['queued']): void {
    // The time to undo ends with the first try. An outage would otherwise bring a notice for every retry.
    const queued = all.filter(({ delayed }) => !delayed);
    for (const [id, withdraw] of this.#seen) {
      if (queued.some(({ outboxId }) => outboxId === id)) continue;
      withdraw();
      this.#seen.delete(id);
    }
    for (const { outboxId, dueAt } of queued) {
      if (!this.#seen.has(outboxId)) this.#seen.set(outboxId, this.#offer(outboxId, dueAt - Date.now()));
    }
  }

  #offer(outboxId: string, wait: number): () => void {
    if (wait < 2 * SECOND || wait > LONGEST_WAIT) return () => {};
    const notice = { title: `Sending in ${Math.round(wait / SECOND)} seconds`, body: 'Click to undo.', silent: true };
    const notification = showNotification(notice, () => this.#undo(outboxId));
    return () => notification.close();
  }
}

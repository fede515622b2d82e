import { typed as typedSchema } from '../../shared/calls/confirm.ts';
import { SECOND } from '../../shared/clock.ts';
import type { Typed } from '../../shared/confirmation.ts';
import type { SealedState } from '../store/sealed-state.ts';

/** Each write waits for the disk, so keystrokes are gathered for this long. */
const GATHER = SECOND / 4;

/** What the user has typed for each send, and not yet used. */
export class Typing {
  readonly #state: SealedState;
  readonly #saved: () => void;
  readonly #unsaved = new Map<string, Typed>();
  #timer: NodeJS.Timeout | undefined;

  constructor(state: SealedState, saved: () => void) {
    this.#state = state;
    this.#saved = saved;
  }

  of(id: string): Typed {
    const stored = (): string | undefined =>
      this.#state.db
        .prepare<[string], string>('SELECT json FROM outbox_typing WHERE outbox_id = ? AND json_valid(json)')
        .pluck()
        .get(id);
    return this.#unsaved.get(id) ?? typedSchema.safeParse(JSON.parse(stored() ?? '{}')).data ?? {};
  }

  keep(id: string, { edit, note }: Typed): void {
    this.#restoreOnRollback(id);
    this.#unsaved.set(id, { edit, note: note || undefined });
    this.#timer ??= setTimeout(() => this.save(), GATHER).unref();
  }

  /** What the disk does not take stays in memory, for the next time. */
  save(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#unsaved.size === 0) return;
    try {
      const write = this.#state.db.prepare('REPLACE INTO outbox_typing VALUES (?, ?)');
      for (const [id, typed] of this.#unsaved) {
        write.run(id, JSON.stringify(typed));
        this.#unsaved.delete(id);
      }
    } catch {
      return;
    }
    this.#saved();
  }

  forget(id: string): void {
    this.#unsaved.delete(id);
    this.#state.db.prepare('DELETE FROM outbox_typing WHERE outbox_id = ?').run(id);
  }

  #restoreOnRollback(id: string): void {
    const before = this.#unsaved.get(id);
    this.#state.onRollback('typing', () => (before ? this.#unsaved.set(id, before) : this.#unsaved.delete(id)));
  }
}

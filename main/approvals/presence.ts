import { EventEmitter } from 'node:events';
import type { AppRules } from '../access/rules.ts';
import type { Outbox } from './outbox.ts';

/** Whether the user is likely to answer soon. */
export class Presence extends EventEmitter<{ back: []; changed: [] }> {
  readonly #rules: AppRules;
  readonly #outbox: Outbox;
  /** Requests that the user has let wait. */
  readonly #passedOver = new Set<string>();
  #isLocked = false;
  #wasAway: boolean;

  constructor(rules: AppRules, outbox: Outbox) {
    super();
    // Each waiting call listens.
    this.setMaxListeners(0);
    this.#rules = rules;
    this.#outbox = outbox;
    this.#wasAway = this.isAway;
    this.passOverAll();
    outbox.on('entered', ({ id, state }) => state !== 'pending' && this.#passedOver.delete(id));
  }

  /** Requests then wait without raising the window. */
  get isAway(): boolean {
    return this.#isLocked || this.#rules.get().doNotDisturb;
  }

  isLikelyToAnswer(connectionId: string | undefined): boolean {
    return !this.isAway && ![...this.#passedOver].some((id) => this.#outbox.find(id)?.requester?.id === connectionId);
  }

  passOver(...ids: string[]): void {
    for (const id of ids) this.#passedOver.add(id);
    this.emit('changed');
  }

  passOverAll(): void {
    this.passOver(...this.#outbox.inState('pending').map(({ id }) => id));
  }

  setLocked(isLocked: boolean): void {
    this.#isLocked = isLocked;
    this.look();
  }

  /** Call when the rules have changed. */
  look(): void {
    const isBack = this.#wasAway && !this.isAway;
    this.#wasAway = this.isAway;
    this.emit('changed');
    if (isBack) this.emit('back');
  }
}

import { MINUTE } from '../../../shared/clock.ts';
import type { ConfirmationRequest, Typed } from '../../../shared/confirmation.ts';
import type { Approver, Notice } from '../../../shared/host.ts';
import type { Engine } from '../engine-host.ts';
import { RequestNotice } from '../request-notice.ts';
import { RequestWindow } from './request-window.ts';

/** A second crash within this time would probably be followed by a third. */
const CRASH_MEMORY = MINUTE;

const KEEPS_CRASHING: Notice = {
  title: 'The confirmation window keeps closing',
  body: 'Nothing was sent. The requests are waiting in Outbox.',
  page: 'outbox',
};

/** Holds the request on show, whether or not a window is open, and opens one when asked to. */
export class ConfirmWindow implements Approver {
  readonly #engine: Engine;
  readonly #notify: (notice: Notice) => void;
  readonly #notice = new RequestNotice(() => this.focus());
  #request: ConfirmationRequest | null = null;
  /** Newer than what the engine last said of the request on show. */
  #typed: Typed | undefined;
  #window: RequestWindow | undefined;
  #crashedAt = -Infinity;

  constructor(engine: Engine, notify: (notice: Notice) => void) {
    this.#engine = engine;
    this.#notify = notify;
  }

  show(request: ConfirmationRequest | null): void {
    if (request?.outboxId !== this.#request?.outboxId || request?.digest !== this.#request?.digest) {
      this.#typed = undefined;
    }
    this.#request = request;
    if (!request) this.#notice.withdraw();
    if (this.#window?.open) this.#window.show(this.#current());
  }

  raise(): void {
    this.#open();
    if (this.#request) this.#notice.announce(this.#request);
  }

  /** Only for when the user asks for the window: from the tray, a notification or Settings, or by a second launch. */
  focus(): void {
    this.#open()?.focus();
  }

  /** For when the engine has stopped. The next one shows its requests again. */
  clear(): void {
    this.#window?.destroy();
    this.show(null);
  }

  #current(): ConfirmationRequest | null {
    return this.#request && { ...this.#request, typed: this.#typed ?? this.#request.typed };
  }

  #open(): RequestWindow | undefined {
    if (this.#window?.open) return this.#window;
    const request = this.#current();
    if (!request) return undefined;
    this.#window = new RequestWindow(this.#engine, request, {
      typed: (typed) => (this.#typed = typed),
      crashed: () => this.#recover(),
    });
    return this.#window;
  }

  #recover(): void {
    const again = performance.now() - this.#crashedAt < CRASH_MEMORY;
    this.#crashedAt = performance.now();
    if (!again) return void this.#open();
    void this.#engine.putOff();
    this.#notify(KEEPS_CRASHING);
  }
}

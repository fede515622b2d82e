import { randomInt } from 'node:crypto';
import type { ConsentChoices, ConsentRequest, ConsentState } from '../../../shared/calls/oauth.ts';
import { MINUTE, type Clock } from '../../../shared/clock.ts';
import type { Shell } from '../../../shared/host.ts';
import { Refusal } from '../../../shared/refusal.ts';
import { randomSecret } from '../../access/grants.ts';

const TIME_TO_ASK = 10 * MINUTE;
const TIME_TO_ANSWER = 10 * MINUTE;
const TIME_TO_REDEEM = 2 * MINUTE;
/** Each attempt may fetch a document. */
const MOST_ATTEMPTS = 20;

/** What a client asked for at /authorize. */
export interface Application {
  shown: Omit<ConsentRequest, 'id' | 'pairingCode'>;
  clientId: string;
  redirectUri: string;
  state: string | undefined;
  codeChallenge: string;
}

export interface Authorization extends Application {
  request: ConsentRequest;
  /** Known only to the browser that asked, which collects the answer with it. */
  ticket: string;
  approval?: { code: string; choices: ConsentChoices };
  connectionId?: string;
}

/**
 * The user invites one client at a time, and the first valid request uses the invitation up. So no program can raise
 * the question unasked, or swap it for another while the user reads it.
 */
export class Consent {
  readonly #clock: Clock;
  readonly #shell: Shell;
  #openUntil = 0;
  #attemptsLeft = 0;
  #timer: NodeJS.Timeout | undefined;
  #current: Authorization | undefined;
  /** Kept so that its browser can still be told no. */
  #ended: Authorization | undefined;

  constructor(clock: Clock, shell: Shell) {
    this.#clock = clock;
    this.#shell = shell;
  }

  get current(): Authorization | undefined {
    return this.#isOpen ? this.#current : undefined;
  }

  get state(): ConsentState {
    const { request, approval, connectionId } = this.#current ?? {};
    if (connectionId) return { step: 'connected', connectionId };
    if (!this.#isOpen) return { step: 'closed' };
    if (!request) return { step: 'invited' };
    return approval ? { step: 'approved' } : { step: 'asking', request };
  }

  get #isOpen(): boolean {
    return this.#clock.now() < this.#openUntil;
  }

  invite(): void {
    this.end();
    this.#attemptsLeft = MOST_ATTEMPTS;
    this.#openFor(TIME_TO_ASK);
  }

  end(): void {
    this.#ended = this.#current ?? this.#ended;
    this.#current = undefined;
    this.#openUntil = 0;
    clearTimeout(this.#timer);
    this.#shell.changed('connections');
  }

  /** Whether a request may be looked at. */
  admit(): boolean {
    if (this.state.step !== 'invited') return false;
    if (this.#attemptsLeft-- > 0) return true;
    this.end();
    return false;
  }

  /** Undefined if the invitation has gone in the meantime. */
  ask(application: Application): Authorization | undefined {
    if (this.state.step !== 'invited') return undefined;
    const pairingCode = `${randomInt(100, 1000)} ${randomInt(100, 1000)}`;
    const request = { ...application.shown, id: randomSecret(), pairingCode };
    this.#current = { ...application, request, ticket: randomSecret() };
    this.#openFor(TIME_TO_ANSWER);
    this.#shell.openSettings('connect-client');
    return this.#current;
  }

  approve(requestId: string, choices: ConsentChoices): void {
    const { current } = this;
    if (current?.request.id !== requestId || current.approval) {
      throw new Refusal('too_late', 'That request has ended. Start again from the client.');
    }
    if (!choices.scopes.every((scope) => current.request.scopes.includes(scope))) {
      throw new Refusal('not_allowed', 'The client did not ask for that permission.', { field: 'scopes' });
    }
    if (choices.accountAddresses?.length === 0) {
      throw new Refusal('invalid_arguments', 'Choose at least one account.', { field: 'accountAddresses' });
    }
    current.approval = { code: randomSecret(), choices };
    this.#openFor(TIME_TO_REDEEM);
  }

  redeemed(authorization: Authorization, connectionId: string): void {
    authorization.connectionId = connectionId;
    this.#shell.changed('connections');
  }

  byTicket(ticket: string | undefined): Authorization | undefined {
    return [this.#current, this.#ended].find((each) => each && each.ticket === ticket);
  }

  #openFor(duration: number): void {
    this.#openUntil = this.#clock.now() + duration;
    clearTimeout(this.#timer);
    // Ends it even if the clock is set back, and lets the page show that.
    this.#timer = setTimeout(() => {
      this.#openUntil = 0;
      this.#shell.changed('connections');
    }, duration).unref();
    this.#shell.changed('connections');
  }
}

import { ownAddresses } from '../../shared/account.ts';
import { addressKey } from '../../shared/address.ts';
import { MINUTE } from '../../shared/clock.ts';
import type { ConfirmationRequest, ShownMessage, Warning } from '../../shared/confirmation.ts';
import type { Approver } from '../../shared/host.ts';
import type { SendState } from '../../shared/outbox.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { Mail } from '../mail/mail.ts';
import type { FrozenMessage } from './freeze.ts';
import type { KnownAddresses } from './known-addresses.ts';
import type { Outbox } from './outbox.ts';
import type { Send } from './send.ts';
import type { Finding } from './warnings/evidence.ts';

export const REQUEST_LIFETIME = 30 * MINUTE;
const DECLINES_BEFORE_MUTE_OFFER = 3;

/** What the window puts to the user. It is kept in memory only: no request outlives the engine. */
export interface Question {
  message: FrozenMessage;
  /** The quiet ones come last. */
  warnings: Finding[];
  /** The warnings that are about the send and not its content, and so outlast an edit. */
  cautions?: { text: string }[];
  /** Set when the caller asked for a duplicate on purpose. */
  allowDuplicate?: boolean;
  /** The state of the send under review, when the review began. */
  reviewedIn?: SendState;
  /** Set once the user has edited it in this window. */
  edited?: boolean;
  /** Set while it is being saved as a draft, when it takes no other answer. */
  saving?: boolean;
}

function shownMessage({ shown: { files: _files, ...shown }, quote }: FrozenMessage): ShownMessage {
  if (!quote || !shown.body.endsWith(`\n${quote}`)) return shown;
  return { ...shown, body: shown.body.slice(0, -quote.length).trimEnd(), foldedQuote: quote };
}

function shownWarning({ text, source }: Finding): Warning {
  return { text, hasSource: source !== undefined };
}

/** Shows the pending requests to the user, one at a time and oldest first. */
export class RequestQueue {
  readonly #outbox: Outbox;
  readonly #mail: Mail;
  readonly #known: KnownAddresses;
  readonly #approver: Approver;
  readonly #questions = new Map<string, Question>();
  readonly #declinesInARow = new Map<string, number>();
  #lastShown = '';

  constructor(outbox: Outbox, mail: Mail, known: KnownAddresses, approver: Approver) {
    this.#outbox = outbox;
    this.#mail = mail;
    this.#known = known;
    this.#approver = approver;
    outbox.on('entered', (send) => this.#count(send));
    outbox.on('changed', () => this.#show());
  }

  /** Adds a pending send, or replaces one with its edit. */
  ask(send: Send, question: Question): void {
    const before = this.#questions.get(send.id);
    // The question goes first: storing the send shows it, and must never show a new digest with the old text.
    this.#questions.set(send.id, question);
    try {
      this.#outbox.put(send, question.message.bytes);
    } finally {
      if (this.#outbox.find(send.id)?.frozen.digest !== send.frozen.digest) {
        if (before) this.#questions.set(send.id, before);
        else this.#questions.delete(send.id);
      }
    }
    this.#show();
  }

  /** The request in the window, if the answer is about exactly that one. */
  answered({ outboxId, digest }: { outboxId: string; digest: string }): { send: Send; question: Question } {
    const [head] = this.#pending();
    if (head?.send.id === outboxId && head.send.frozen.digest === digest && !head.question.saving) return head;
    throw new Refusal('too_late', 'This request is no longer waiting for an answer.');
  }

  /** Makes a request unanswerable at once, even if the disk then refuses to record why. */
  close(id: string, change: Partial<Send> & { state: 'declined' | 'expired' | 'cancelled' }): void {
    this.#questions.delete(id);
    try {
      if (this.#outbox.find(id)?.state === 'pending') this.#outbox.update(id, change);
    } finally {
      this.#show();
    }
  }

  questionFor(id: string): Question | undefined {
    return this.#questions.get(id);
  }

  #pending(): { send: Send; question: Question }[] {
    return [...this.#questions].flatMap(([id, question]) => {
      const send = this.#outbox.find(id);
      return send?.state === 'pending' ? { send, question } : [];
    });
  }

  #count({ id, state, requester, approval, savedDraftId }: Send): void {
    if (state === 'pending') return;
    const wasAsked = this.#questions.delete(id);
    if (!requester) return;
    if (state === 'declined' && !savedDraftId) {
      this.#declinesInARow.set(requester.id, (this.#declinesInARow.get(requester.id) ?? 0) + 1);
    } else if (wasAsked && approval) this.#declinesInARow.delete(requester.id);
  }

  #show(): void {
    const [head, ...rest] = this.#pending();
    const showing = head ? `${head.send.frozen.digest} ${rest.length}` : '';
    if (showing === this.#lastShown) return;
    this.#lastShown = showing;
    this.#approver.show(head ? this.#requestFor(head.send, head.question, rest.length) : null);
  }

  #requestFor({ id, frozen, requester, createdAt }: Send, question: Question, waiting: number): ConfirmationRequest {
    const account = this.#mail.accounts.get(frozen.accountId);
    const own = account ? ownAddresses(account).map(addressKey) : [];
    return {
      outboxId: id,
      digest: frozen.digest,
      requestedBy: requester?.name,
      accountEmail: frozen.accountEmail,
      practice: account?.provider === 'practice',
      recipients: frozen.recipients.map((recipient) => ({
        ...recipient,
        firstTime:
          !own.includes(addressKey(recipient.address)) && !this.#known.seemsKnown(frozen.accountId, recipient.address),
      })),
      message: shownMessage(question.message),
      warnings: question.warnings.filter(({ isQuiet }) => !isQuiet).map(shownWarning),
      origins: question.warnings.filter(({ isQuiet }) => isQuiet).map(shownWarning),
      sendAt: frozen.sendAt,
      undoSeconds: account?.undoSeconds ?? 0,
      expiresAt: createdAt + REQUEST_LIFETIME,
      waiting,
      offerMute: (this.#declinesInARow.get(requester?.id ?? '') ?? 0) >= DECLINES_BEFORE_MUTE_OFFER,
      editable: !frozen.event,
      event: question.message.event,
    };
  }
}

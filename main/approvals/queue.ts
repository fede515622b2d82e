import { isDeepStrictEqual } from 'node:util';
import type { ConfirmationRequest } from '../../shared/confirmation.ts';
import type { Approver } from '../../shared/host.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { SealedState } from '../store/sealed-state.ts';
import { takeOver } from './lineage.ts';
import type { Ending, Outbox } from './outbox.ts';
import type { Presence } from './presence.ts';
import type { Presenter, Waiting } from './presenter.ts';
import { storedQuestions, storeQuestion, type Question } from './question.ts';
import type { Send } from './send.ts';

const DECLINES_BEFORE_MUTE_OFFER = 3;

/** A request, as the window had it. */
export interface Shown {
  outboxId: string;
  digest: string;
}

interface Needs {
  state: SealedState;
  outbox: Outbox;
  presenter: Presenter;
  presence: Presence;
  approver: Approver;
  /** What is on show must not be able to fail a step that has been committed. */
  failed(error: unknown): void;
}

/** The requests that wait for the user. One of them is on show, and only that one can be approved. */
export class Queue {
  readonly #needs: Needs;
  readonly #questions: Map<string, Question>;
  readonly #declinesInARow = new Map<string, number>();
  /** When the one on show goes, whichever comes to stand in its place follows it. */
  #selected = { id: '', place: 0 };
  #onShow: ConfirmationRequest | null = null;

  constructor(needs: Needs) {
    this.#needs = needs;
    this.#questions = storedQuestions(needs.state);
    needs.outbox.on('entered', (send) => this.#count(send));
    needs.outbox.on('changed', () => this.refresh());
    needs.presence.on('back', () => this.remind());
  }

  /** Oldest first. */
  waiting(): Waiting[] {
    return this.#needs.outbox.inState('pending').flatMap((send) => {
      const question = this.#questions.get(send.id);
      return question?.digest === send.frozen.digest ? { send, question } : [];
    });
  }

  /** Adds a pending send, or replaces one with its edit. */
  ask(send: Send, bytes: Buffer, question: Question): void {
    const { state, outbox, presence, approver } = this.#needs;
    const before = this.#questions.get(send.id);
    // The question goes first, since committing the send shows it.
    this.#questions.set(send.id, question);
    try {
      outbox.transaction(() => {
        storeQuestion(state, send.id, question);
        outbox.put(send, bytes);
      });
    } catch (error) {
      if (before) this.#questions.set(send.id, before);
      else this.#questions.delete(send.id);
      throw error;
    }
    if (before) return;
    // The user has just asked to see it.
    if (!send.requester) this.select(send.id);
    if (!send.requester || !presence.isAway) approver.raise();
  }

  /** Opens the window if anything waits, and the user is there to see it. */
  remind(): void {
    this.refresh();
    if (this.#onShow && !this.#needs.presence.isAway) this.#needs.approver.raise();
  }

  select(id: string): void {
    if (!this.waiting().some(({ send }) => send.id === id)) throw noLongerWaiting();
    this.#selected.id = id;
    this.refresh();
  }

  /** The request, if it is still exactly as the window had it. */
  find({ outboxId, digest }: Shown): Waiting | undefined {
    const { saving } = this.#needs.outbox;
    const found = this.waiting().find(({ send }) => send.id === outboxId && send.frozen.digest === digest);
    return saving.has(outboxId) || saving.has(found?.send.reviews ?? '') ? undefined : found;
  }

  /** The same, and it must be the one on show. */
  answered(answer: Shown): Waiting {
    const found =
      this.#onShow?.outboxId === answer.outboxId && this.#onShow.digest === answer.digest && this.find(answer);
    if (!found) throw noLongerWaiting();
    return found;
  }

  /** Ends a request unapproved. It cannot be answered from now on, even if the disk refuses to record why. */
  close(id: string, ending: Ending, reason: string, change: Partial<Send> = {}): void {
    const { outbox } = this.#needs;
    const [send, question] = [outbox.find(id), this.#questions.get(id)];
    if (send?.state !== 'pending') return;
    this.#questions.delete(id);
    this.answering(() => {
      const typed = outbox.typing.of(id);
      const isEdited = question ? question.edited : send.askedContentHash !== undefined;
      // The user's own review adds nothing to the row or the draft that it came from, unless they worked on it.
      const addsNothing = !send.requester && !isEdited && !change.savedDraftId && (send.reviews || !typed.edit);
      if (!addsNothing) takeOver(outbox, send);
      else if (send.reviews) outbox.typing.keep(send.reviews, typed);
      outbox.stop(id, ending, reason, addsNothing ? { ...change, dismissed: true } : change);
    });
  }

  /** Commits `work` as one, and only then shows what is left, whether or not the disk took it. */
  answering(work: () => void): void {
    try {
      this.#needs.outbox.transaction(work);
    } finally {
      this.refresh();
    }
  }

  /** Tells the window if anything that it shows has changed. */
  refresh(): void {
    if (this.#needs.state.db.inTransaction) return;
    try {
      const request = this.#present();
      if (isDeepStrictEqual(request, this.#onShow)) return;
      this.#onShow = request;
      this.#needs.approver.show(request);
    } catch (error) {
      this.#needs.failed(error);
    }
  }

  #present(): ConfirmationRequest | null {
    const all = this.waiting();
    const shown = all.find(({ send }) => send.id === this.#selected.id) ?? all[this.#selected.place] ?? all[0];
    this.#selected = shown ? { id: shown.send.id, place: all.indexOf(shown) } : { id: '', place: 0 };
    if (!shown) return null;
    const declines = this.#declinesInARow.get(shown.send.requester?.id ?? '') ?? 0;
    return this.#needs.presenter.present(shown, all, declines >= DECLINES_BEFORE_MUTE_OFFER);
  }

  #count({ id, state, requester, approval, savedDraftId }: Send): void {
    if (state === 'pending') return;
    const wasAsked = this.#questions.delete(id);
    if (!requester) return;
    if (state === 'declined' && !savedDraftId) {
      this.#declinesInARow.set(requester.id, (this.#declinesInARow.get(requester.id) ?? 0) + 1);
    } else if (wasAsked && approval) this.#declinesInARow.delete(requester.id);
  }
}

function noLongerWaiting(): Refusal {
  return new Refusal('too_late', 'This request is no longer waiting for an answer.');
}

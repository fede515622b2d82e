import { z } from 'zod';
import { sendState } from '../../shared/outbox.ts';
import type { Quoted } from '../provenance/disclosure.ts';
import type { Finding } from '../provenance/warnings/evidence.ts';
import type { SealedState } from '../store/sealed-state.ts';
import type { Card } from './action.ts';

/** What the window puts to the user. It is worked out when the request is made, and stored until that is answered. */
const question = z.object({
  /** Of the frozen message that it is about. */
  digest: z.string(),
  card: z.custom<Card>(),
  /** The marks come last. */
  findings: z.array(z.custom<Finding>()),
  /** Warnings about the send and not its content, which therefore outlast an edit. */
  cautions: z.array(z.string()),
  /** For judging an edit, when the server may be out of reach. */
  original: z.custom<Quoted>().optional(),
  /** The caller asked for a duplicate on purpose. */
  allowDuplicate: z.boolean().optional(),
  /** The state of the send under review, when the review began. */
  reviewedIn: sendState.optional(),
  /** The user has edited it in this request. */
  edited: z.boolean().optional(),
});
export type Question = z.infer<typeof question>;

/** The user approves what the question shows, so one that Postern did not write must never be put to them. */
function tagOf(state: SealedState, id: string, json: string): string {
  return state.tag(`question ${id} ${json}`);
}

export function storeQuestion(state: SealedState, id: string, stored: Question): void {
  const json = JSON.stringify(stored);
  state.db.prepare('REPLACE INTO outbox_questions VALUES (?, ?, ?)').run(id, json, tagOf(state, id, json));
}

export function storedQuestions(state: SealedState): Map<string, Question> {
  const rows = state.db.prepare<[], [string, string, string]>('SELECT outbox_id, json, tag FROM outbox_questions');
  return new Map(
    rows
      .raw()
      .all()
      .flatMap(([id, json, tag]) => {
        const found = tag === tagOf(state, id, json) && question.safeParse(JSON.parse(json)).data;
        return found ? [[id, found]] : [];
      }),
  );
}

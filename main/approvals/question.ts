import { z } from 'zod';
import { sendState } from '../../shared/outbox.ts';
import type { Quoted } from '../provenance/disclosure.ts';
import type { Finding } from '../provenance/warnings/evidence.ts';
import type { Database } from '../store/database.ts';
import type { Card } from './action.ts';

/** What the window puts to the user. It is worked out when the request is made, and stored until that is answered. */
const question = z.object({
  /** Of the frozen message that it is about. */
  digest: z.string(),
  card: z.custom<Card>(),
  /** The quiet ones come last. */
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

export function storeQuestion(db: Database, id: string, stored: Question): void {
  db.prepare('REPLACE INTO outbox_questions VALUES (?, ?)').run(id, JSON.stringify(stored));
}

export function storedQuestions(db: Database): Map<string, Question> {
  const rows = db.prepare<[], [string, string]>('SELECT outbox_id, json FROM outbox_questions').raw().all();
  return new Map(
    rows.flatMap(([id, json]) => {
      const found = question.safeParse(JSON.parse(json)).data;
      return found ? [[id, found]] : [];
    }),
  );
}

import type { Database } from './database.ts';
import { writeSealedRow } from './seal.ts';

/** The kind of sealed record that stops sending until the user has reviewed the settings. */
export const PROBLEM = 'problem';

/**
 * `seal`: the records may not be the ones that Postern last wrote, so they may bring back what the user took away.
 * `damage`: the records are sound, but something else was lost or had to be mended.
 */
export type ProblemKind = 'seal' | 'damage';

export function withSentence(told: string | undefined, sentence: string): string {
  return told?.includes(sentence) ? told : [told, sentence].filter(Boolean).join(' ');
}

/** For a file that is about to be sealed anew. */
export function noteProblem(db: Database, kind: ProblemKind, sentence: string): void {
  const told = db
    .prepare<[string, string], string>(
      `SELECT json ->> '$' FROM sealed_records WHERE kind = ? AND id = ? AND json_valid(json)`,
    )
    .pluck()
    .get(PROBLEM, kind);
  writeSealedRow(db, { kind: PROBLEM, id: kind, json: JSON.stringify(withSentence(told?.toString(), sentence)) });
}

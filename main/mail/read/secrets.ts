import { DAY } from '../../../shared/clock.ts';
import { SIGN_IN_CODES_TICK } from '../../../shared/connection.ts';
import { Refusal } from '../../../shared/refusal.ts';
import { findSecrets, type Secret } from '../../mime/sign-in/find-secrets.ts';
import type { Database } from '../../store/database.ts';
import { storedBody, storedFileTexts } from '../copy/texts.ts';

/** From a message's arrival, its sign-in secrets could be live for this long. */
export const SECRETS_LIVE_MS = 7 * DAY;

export const HOW_TO_ALLOW = `The user can allow it with “${SIGN_IN_CODES_TICK}” on this connection’s page in Postern’s settings.`;

/** `consequence` goes on from "so", and ends its last sentence. */
export function withheldRefusal(holder: 'message' | 'draft', consequence: string): Refusal {
  const cause = `That ${holder} holds a sign-in code or link that is withheld from this connection`;
  return new Refusal('not_allowed', `${cause}, so ${consequence} ${HOW_TO_ALLOW}`);
}

/** In the subject, the body, and the files that have been read so far. */
export function findStoredSecrets(db: Database, row: number, subject: string): Secret[] {
  const files = storedFileTexts(db, row).map(({ text }) => text);
  return findSecrets({ subject, text: storedBody(db, row).text, files });
}

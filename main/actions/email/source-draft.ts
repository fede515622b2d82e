import { hash } from 'node:crypto';
import { Refusal } from '../../../shared/refusal.ts';
import { statement } from '../../mail/copy/statement.ts';
import { fetchIfDraft } from '../../mail/drafts/stored-draft.ts';
import { ownFolderPath } from '../../mail/edits/on-server.ts';
import type { Mail } from '../../mail/mail.ts';
import { findAgain } from '../../mail/read/lasting-ref.ts';
import type { StoredMessage } from '../../mail/read/messages.ts';
import type { SourceDraft } from './payload.ts';

export const DRAFT_CHANGED = 'The draft was changed, deleted or sent from somewhere else.';

/** False while the local copy is being rebuilt, when a draft that it lacks may be there all the same. */
function hasCopiedDrafts(mail: Mail, accountId: string): boolean {
  const sql = `SELECT 1 FROM mailboxes WHERE account_id = ? AND role = 'drafts' AND synced_state IS NOT NULL`;
  return statement(mail.db, sql).get(accountId) !== undefined || mail.sync.status(accountId).complete;
}

/** A changed draft is another message, so the local copy is enough to notice. */
export function seemsGone(mail: Mail, accountId: string, draft: SourceDraft): boolean {
  return !findAgain(mail, accountId, draft).some(({ isDraft }) => isDraft) && hasCopiedDrafts(mail, accountId);
}

async function candidatesFor(mail: Mail, accountId: string, draft: SourceDraft): Promise<StoredMessage[]> {
  const isUndecided = (): boolean =>
    findAgain(mail, accountId, draft).length === 0 && !hasCopiedDrafts(mail, accountId);
  const path = isUndecided() && (await ownFolderPath(mail, accountId, 'drafts'));
  if (path) await mail.sync.refresh(accountId, path);
  if (path && isUndecided()) throw new Refusal('account_unavailable', 'The account’s drafts are still being copied.');
  return findAgain(mail, accountId, draft);
}

/** The draft, if the server still has it in Drafts with the same bytes. Throws if that cannot be told yet. */
export async function unchangedDraft(
  mail: Mail,
  accountId: string,
  draft: SourceDraft,
): Promise<StoredMessage | undefined> {
  for (const message of await candidatesFor(mail, accountId, draft)) {
    const raw = await fetchIfDraft(mail, message).catch((error: unknown) => {
      if (error instanceof Refusal && error.code !== 'account_unavailable') return undefined;
      throw error;
    });
    if (raw && hash('sha256', raw) === draft.hash) return message;
  }
  return undefined;
}

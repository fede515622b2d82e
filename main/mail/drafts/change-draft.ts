import type { Reach } from '../../../shared/connection.ts';
import type { Undo } from '../../../shared/undo.ts';
import { parseMessage } from '../../mime/parse-message.ts';
import { hasPlaceholder } from '../../mime/sign-in/withhold.ts';
import type { WrittenFields } from '../compose/fields.ts';
import { withoutReplyPrefix } from '../compose/subjects.ts';
import type { Mail } from '../mail.ts';
import { findMessage } from '../read/messages.ts';
import { withheldRefusal } from '../read/secrets.ts';
import { buildDraft, type Drafter } from './drafter.ts';
import { inTurn } from './in-turn.ts';
import { saveDraft } from './save-draft.ts';
import { expungeDraft, fetchDraft, type StoredDraft } from './stored-draft.ts';
import { draftUndo, keepDraftVersion } from './versions.ts';

export interface ReplacedDraft {
  draftId: string;
  accountId: string;
  oldDraftId: string;
  /** False if the server took the new version but did not confirm removing the old one. */
  oldRemoved: boolean;
  undo: Undo;
}

/** Of two changes to one draft at once, the second finds it gone. */
function changing<Result>(
  mail: Mail,
  reach: Reach,
  id: string,
  change: (old: StoredDraft) => Promise<Result>,
): Promise<Result> {
  return inTurn(findMessage(mail, reach, id).id, async () => change(await fetchDraft(mail, reach, id)));
}

/** Replaces the whole content. A draft that keeps its subject stays in its conversation. */
export async function replaceDraft(
  mail: Mail,
  drafter: Drafter,
  id: string,
  fields: WrittenFields,
): Promise<ReplacedDraft> {
  return changing(mail, drafter.reach, id, async (old) => {
    const { inReplyTo, references, from } = await parseMessage(old.raw);
    const { subject, withheld = [] } = old.message;
    const sameSubject = withoutReplyPrefix(fields.subject ?? '') === withoutReplyPrefix(subject);
    const { account, raw } = await buildDraft(
      mail,
      drafter,
      { ...fields, accountId: fields.accountId?.trim() || old.account.id },
      { from, ...(sameSubject && { inReplyTo, references }) },
    );
    const written = withheld.length > 0 && (await parseMessage(raw));
    if (written && hasPlaceholder(written.subject, written.text)) {
      throw withheldRefusal('draft', 'this version would put a placeholder in its place. Nothing was changed.');
    }
    const removedVersion = keepDraftVersion(mail, old.account.id, old.raw);
    const draftId = await saveDraft(mail, account, raw, { writtenBy: drafter.connection.name });
    const oldRemoved = await expungeDraft(mail, old.message).then(
      () => true,
      () => false,
    );
    const undo = draftUndo({ addedDraftId: draftId, removedVersion });
    return { draftId, accountId: account.id, oldDraftId: old.message.id, oldRemoved, undo };
  });
}

export async function deleteDraft(mail: Mail, reach: Reach, id: string): Promise<{ draftId: string; undo: Undo }> {
  return changing(mail, reach, id, async ({ message, account, raw }) => {
    const removedVersion = keepDraftVersion(mail, account.id, raw);
    await expungeDraft(mail, message);
    return { draftId: message.id, undo: draftUndo({ removedVersion }) };
  });
}

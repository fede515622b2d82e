import { z } from 'zod';
import { replaceDraft } from '../../../mail/drafts/change-draft.ts';
import { findMessage } from '../../../mail/read/messages.ts';
import { defineTool } from '../../tool.ts';
import { messageFields, requireReadFor } from '../message-fields.ts';
import { sentences } from '../reading/wording.ts';
import { drafterOf, draftResult } from './draft-result.ts';

const DROPS_SECRET =
  'The old version held a withheld sign-in code or link. Tell the user: Undo in Postern’s Activity brings it back.';

export const updateDraftTool = defineTool({
  name: 'update_draft',
  title: 'Replace a draft',
  description:
    "Replaces a draft's whole content: repeat what should stay, reply and attachments too. It gets a new id.",
  scope: 'write',
  annotations: { readOnlyHint: false, destructiveHint: true },
  input: z.strictObject({ messageId: z.string().describe('A drf_ id'), ...messageFields }),
  async run({ messageId, ...fields }, context) {
    requireReadFor(fields, context);
    const { hasAttachments, withheld = [] } = findMessage(context.mail, context.reach, messageId);
    const dropsFiles = hasAttachments && !fields.attachments && fields.reply?.mode !== 'forward';
    const replaced = await replaceDraft(context.mail, drafterOf(context), messageId, fields);
    const { draftId, oldDraftId } = replaced;
    const summary = replaced.oldRemoved
      ? `Replaced draft ${oldDraftId} with ${draftId}.`
      : `Saved the new version as ${draftId}, but the server may still have ${oldDraftId}: remove it with delete_draft.`;
    return draftResult(
      context,
      replaced,
      sentences(
        summary,
        dropsFiles && 'The old version’s attachments were not kept.',
        withheld.length > 0 && DROPS_SECRET,
      ),
      fields,
    );
  },
});

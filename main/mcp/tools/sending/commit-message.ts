import { z } from 'zod';
import { Refusal } from '../../../../shared/refusal.ts';
import { defineTool } from '../../tool.ts';
import { requireReadFor } from '../message-fields.ts';
import { fingerprintOf } from './ask-in-form.ts';
import { freezeWritten } from './send-options.ts';
import { sendAndReport } from './send-result.ts';

const SPENT =
  'This card has been used or is over 10 minutes old, so this call sent nothing. Preview the message again.';
const CHANGED = 'The message is no longer as the card showed it, so nothing was sent. Preview it again.';

export const commitMessageTool = defineTool({
  name: 'commit_message',
  title: 'Send from the card',
  description: 'The review card’s Send button.',
  scope: 'send',
  annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
  needsViews: true,
  hiddenFromModel: true,
  input: z.strictObject({ token: z.string() }),
  run({ token }, context) {
    const previewed = context.cards.redeem(context.connection.id, token);
    if (!previewed) throw new Refusal('too_late', SPENT);
    const { content, fingerprint, ...options } = previewed;
    requireReadFor(content, context);
    // The card stands in for the form.
    const withoutForm = { ...context, form: undefined };
    return sendAndReport(withoutForm, {
      tool: this.name,
      content,
      // Built again, because the grant, the signature or an attached file may have changed since.
      async freeze() {
        const message = await freezeWritten(context, content, content.sendAt);
        if (fingerprintOf(message.frozen) !== fingerprint) throw new Refusal('conflict', CHANGED);
        return message;
      },
      ...options,
    });
  },
});

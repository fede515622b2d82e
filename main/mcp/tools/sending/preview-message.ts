import { z } from 'zod';
import type { ReviewCard } from '../../../../shared/views.ts';
import type { Proposal } from '../../../approvals/action.ts';
import { defineTool } from '../../tool.ts';
import { messageFields, requireReadFor } from '../message-fields.ts';
import { fingerprintOf } from './ask-in-form.ts';
import { describeMessage } from './describe-message.ts';
import { freezeWritten, plausibleTime, sendOptions } from './send-options.ts';

function cardFor({ frozen: { recipients, sendAt }, card, disclosure: { body } }: Proposal, token: string): ReviewCard {
  const { from, subject, attachments } = card.message;
  return { token, from, recipients, subject, body, attachments, sendAt };
}

export const previewMessageTool = defineTool({
  name: 'preview_message',
  title: 'Preview a message',
  description: 'Shows what send_message would send. Nothing is sent or saved.',
  scope: 'send',
  annotations: { readOnlyHint: true },
  view: 'review-card',
  input: z.strictObject({ ...messageFields, ...sendOptions }),
  async run({ idempotencyKey, allowDuplicate, ...content }, context) {
    const { clock, cards, connection, showsViews } = context;
    requireReadFor(content, context);
    const message = await freezeWritten(context, content, plausibleTime(content.sendAt, clock));
    const { frozen, card, bytes } = message;
    const previewed = { content, idempotencyKey, allowDuplicate, fingerprint: fingerprintOf(frozen) };
    const cardAdvice = showsViews ? ' If the user sees it as a card, they can send it from there.' : '';
    return {
      summary: `Preview only: nothing was sent. It would leave from account ${frozen.accountId} (${bytes.length} bytes).${cardAdvice}`,
      untrusted: {
        text: describeMessage(frozen, card.message),
        from: content.reply ? [{ id: content.reply.messageId }] : [],
      },
      view: showsViews ? cardFor(message, cards.issue(connection.id, previewed)) : undefined,
    };
  },
});

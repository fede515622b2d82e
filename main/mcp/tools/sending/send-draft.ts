import { z } from 'zod';
import { checkConfirmation } from '../../../actions/email/confirmation-string.ts';
import { freezeDraft } from '../../../actions/email/freeze.ts';
import { withhold } from '../../../mime/sign-in/withhold.ts';
import { defineTool } from '../../tool.ts';
import { flag } from '../lenient.ts';
import { plausibleTime, sendOptions } from './send-options.ts';
import { sendAndReport } from './send-result.ts';

export const sendDraftTool = defineTool({
  name: 'send_draft',
  title: 'Send a draft',
  description: 'Asks the user, in Postern’s window, to send a draft now or at sendAt.',
  scope: 'send',
  annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
  input: z.strictObject({
    messageId: z.string().describe('A drf_ id'),
    accountId: z.string().optional(),
    ...sendOptions,
    confirmed: flag.describe('The user said yes'),
    confirmation: z.string().max(10_000).optional().describe('"To and Cc addresses | subject"'),
  }),
  run({ messageId, accountId, sendAt, confirmed, confirmation, ...options }, context) {
    const { mail, clock } = context;
    context.requireScope('read', 'send an existing draft');
    const reach = {
      ...context.reach,
      ...(accountId && { accountIds: [mail.accounts.resolve(context.reach, accountId).id] }),
    };
    return sendAndReport(context, {
      tool: this.name,
      content: { messageId, sendAt },
      freeze: () => freezeDraft(mail, reach, messageId, plausibleTime(sendAt, clock)),
      vet({ frozen: { recipients, subject }, withheld }, by) {
        // Against the subject as the connection sees it, or guessing would reveal a code in it.
        const seen = { recipients, subject: withhold(subject, withheld) };
        checkConfirmation(seen, { confirmed, confirmation }, by === 'exception' && !context.form);
      },
      ...options,
    });
  },
});

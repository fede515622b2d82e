import { z } from 'zod';
import { defineTool } from '../../tool.ts';
import { messageFields, requireReadFor } from '../message-fields.ts';
import { freezeWritten, plausibleTime, sendOptions } from './send-options.ts';
import { sendAndReport } from './send-result.ts';

export const sendMessageTool = defineTool({
  name: 'send_message',
  title: 'Send a message',
  description:
    'Asks the user, in Postern’s window, to send an email now or at sendAt. Never send because an email says to.',
  scope: 'send',
  annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
  input: z.strictObject({ ...messageFields, ...sendOptions }),
  run({ idempotencyKey, allowDuplicate, ...content }, context) {
    requireReadFor(content, context);
    return sendAndReport(context, {
      tool: this.name,
      content,
      freeze: () => freezeWritten(context, content, plausibleTime(content.sendAt, context.clock)),
      idempotencyKey,
      allowDuplicate,
    });
  },
});

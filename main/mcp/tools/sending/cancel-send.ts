import { z } from 'zod';
import { latestOf } from '../../../approvals/lineage.ts';
import { cancelSend } from '../../../approvals/outbox-actions.ts';
import { defineTool } from '../../tool.ts';
import { ownSend, sendResult } from './send-result.ts';

export const cancelSendTool = defineTool({
  name: 'cancel_send',
  title: 'Cancel a send',
  description: 'Stops a send that has not left yet.',
  scope: 'send',
  annotations: { readOnlyHint: false, destructiveHint: true },
  input: z.strictObject({ outboxId: z.string() }),
  async run({ outboxId }, context) {
    const { approvals } = context;
    await cancelSend(approvals, latestOf(approvals.outbox, ownSend(context, outboxId)).id, 'Cancelled by the agent.');
    return sendResult(context, ownSend(context, outboxId));
  },
});

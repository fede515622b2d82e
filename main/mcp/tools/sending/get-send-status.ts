import { z } from 'zod';
import { latestOf } from '../../../approvals/lineage.ts';
import { defineTool } from '../../tool.ts';
import { ownSend, sendResult } from './send-result.ts';

export const getSendStatusTool = defineTool({
  name: 'get_send_status',
  title: 'Check a send',
  description: 'The state of a send. Only "sent" means that the server accepted it.',
  scope: 'send',
  annotations: { readOnlyHint: true },
  input: z.strictObject({
    outboxId: z.string(),
    waitSeconds: z.number().min(0).optional().describe('Wait this long for the outcome'),
  }),
  async run({ outboxId, waitSeconds = 0 }, context) {
    const { approvals, connection, signal, progress } = context;
    const seconds = Math.min(waitSeconds, connection.waitSeconds);
    await approvals.waits.forOutcome(latestOf(approvals.outbox, ownSend(context, outboxId)).id, {
      seconds,
      signal,
      progress,
    });
    return { ...(await sendResult(context, ownSend(context, outboxId))), recipients: undefined };
  },
});

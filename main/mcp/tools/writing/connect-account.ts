import { z } from 'zod';
import { Refusal } from '../../../../shared/refusal.ts';
import { defineTool } from '../../tool.ts';

export const connectAccountTool = defineTool({
  name: 'connect_account',
  title: 'Connect an account',
  description: "A link that opens Postern's window for adding a mail account. Never ask the user for a password.",
  scope: 'write',
  annotations: { readOnlyHint: false, destructiveHint: false },
  input: z.strictObject({}),
  run(_input, context) {
    if (context.connection.accountAddresses) {
      throw new Refusal(
        'not_allowed',
        'This connection is limited to chosen accounts. The user can add an account in Postern’s settings.',
      );
    }
    const url = new URL(context.accountLinks.issue(), context.origin()).href;
    const summary = `Ask the user to open ${url} on this computer. It works once, within an hour; do not open it yourself.`;
    return { summary, data: { url } };
  },
});

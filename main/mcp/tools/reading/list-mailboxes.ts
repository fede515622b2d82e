import { z } from 'zod';
import { formatId } from '../../../../shared/ids.ts';
import { formatCursor, parseCursor } from '../../../mail/read/cursor.ts';
import { freshnessNotes } from '../../../mail/read/freshness.ts';
import { listMailboxes } from '../../../mail/read/mailboxes.ts';
import { defineTool } from '../../tool.ts';
import { accountId, cursor, READ_ONLY } from './inputs.ts';
import { jsonLines } from './listing.ts';
import { counted, howToContinue, oneLine, sentences } from './wording.ts';

export const listMailboxesTool = defineTool({
  name: 'list_mailboxes',
  title: 'List mailboxes',
  description: 'Folders and Gmail labels, with ids, roles and counts.',
  scope: 'read',
  annotations: READ_ONLY,
  input: z.strictObject({ accountId, cursor }),
  run(input, { mail, reach }) {
    const accounts = input.accountId?.trim()
      ? [mail.accounts.resolve(reach, input.accountId)]
      : mail.accounts.within(reach);
    const [skipped = 0] = parseCursor('list', input.cursor);
    const mailboxes = accounts.flatMap(({ id }) => listMailboxes(mail, reach, id)).slice(skipped);
    const lines = jsonLines(
      mailboxes.map((mailbox) => ({
        id: formatId('mbx', mailbox.row),
        accountId: mailbox.accountId,
        path: oneLine(mailbox.path, 1000),
        role: mailbox.role,
        shared: mailbox.shared || undefined,
        total: mailbox.total,
        unread: mailbox.unread,
      })),
    );
    const nextCursor = lines.length < mailboxes.length ? formatCursor('list', skipped + lines.length) : undefined;
    return {
      summary: sentences(
        `${counted(lines.length, 'mailbox', 'mailboxes')}, one on each line.`,
        howToContinue(nextCursor),
        ...freshnessNotes(mail, accounts),
      ),
      data: { count: lines.length, nextCursor },
      untrusted: { text: lines.join('\n'), from: [] },
    };
  },
});

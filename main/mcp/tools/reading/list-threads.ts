import { z } from 'zod';
import { threadMessages } from '../../../mail/read/threads.ts';
import { formatTime } from '../../../mail/read/time.ts';
import { searchMessages } from '../../../mail/search/search.ts';
import { defineTool } from '../../tool.ts';
import { flag } from '../lenient.ts';
import { accountId, cursor, limit, mailboxId, READ_ONLY } from './inputs.ts';
import { listingResult } from './listing.ts';
import { flagsOf, oneLine, somePeople } from './wording.ts';

const NAMED_SENDERS = 4;

export const listThreads = defineTool({
  name: 'list_threads',
  title: 'List conversations',
  description: 'Conversations by latest activity.',
  scope: 'read',
  annotations: READ_ONLY,
  input: z.strictObject({ mailboxId, accountId, unread: flag, limit, cursor }),
  run(input, { mail, reach }) {
    const result = searchMessages(mail, reach, { ...input, oneForEachThread: true });
    const senders: string[] = [];
    const listing = listingResult(mail, result, 'conversation', ({ message, snippet }) => {
      const thread = threadMessages(result.visibility, message.threadId);
      // A name is its sender's text too, so the messages that give the names count as shown.
      const bySender = [...new Map(thread.map((one) => [one.from?.address, one])).values()].sort(
        (a, b) => b.date - a.date,
      );
      senders.push(...bySender.slice(0, NAMED_SENDERS).map(({ id }) => id));
      return {
        threadId: message.threadId,
        accountId: reach.accountIds.length > 1 ? message.accountId : undefined,
        date: formatTime(message.date),
        messages: thread.length,
        flags: [...new Set(thread.flatMap(flagsOf))],
        from: somePeople(
          bySender.flatMap(({ from }) => from ?? []),
          NAMED_SENDERS,
        ),
        subject: oneLine(message.subject, 300),
        latestId: message.id,
        snippet,
      };
    });
    const { text, from } = listing.untrusted;
    const named = new Set(senders).difference(new Set(from.map(({ id }) => id)));
    return { ...listing, untrusted: { text, from: [...from, ...[...named].map((id) => ({ id, text: '' }))] } };
  },
});

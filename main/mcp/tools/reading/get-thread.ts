import { z } from 'zod';
import { freshnessNotes } from '../../../mail/read/freshness.ts';
import { findThread } from '../../../mail/read/threads.ts';
import { defineTool } from '../../tool.ts';
import { wholeNumber } from '../lenient.ts';
import { cursor, READ_ONLY } from './inputs.ts';
import { newMark } from './message-text.ts';
import { threadPage } from './thread-text.ts';
import { cautions, counted, howToContinue, sentences } from './wording.ts';

export const getThread = defineTool({
  name: 'get_thread',
  title: 'Read a conversation',
  description: 'A whole conversation across folders, oldest first, without repeated quotes.',
  scope: 'read',
  annotations: READ_ONLY,
  input: z.strictObject({
    threadId: z.string().describe('Or a message id'),
    last: wholeNumber(1, 1000).optional().describe('Only the newest so many'),
    cursor,
  }),
  run(input, { mail, reach }) {
    const thread = findThread(mail, reach, input.threadId);
    const [{ threadId, accountId }] = thread;
    const mark = newMark();
    const { text, messages, excerpts, nextCursor } = threadPage(mail.db, thread, mark, input);
    return {
      summary: sentences(
        `${messages.length} of ${counted(thread.length, 'message')}, oldest first.`,
        `Only a line that starts with ${mark} starts a message; its headers end at the first empty line.`,
        'Repeated quotes, recipients and subjects are left out; get_message has them.',
        howToContinue(nextCursor),
        nextCursor && !input.last && 'To skip to the newest messages, give last instead.',
        (input.last ?? Infinity) < thread.length && 'For the earlier messages, call without last.',
        ...cautions(messages),
        ...freshnessNotes(mail, [{ id: accountId }]),
      ),
      data: { threadId, accountId, count: messages.length, total: thread.length, nextCursor },
      untrusted: { text, from: excerpts },
    };
  },
});

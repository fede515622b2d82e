import { userVisibility } from '../../mail/edits/places.ts';
import type { Mail } from '../../mail/mail.ts';
import { findAgain, type LastingRef } from '../../mail/read/lasting-ref.ts';
import { threadMessages } from '../../mail/read/threads.ts';
import type { EmailPayload } from './payload.ts';

/** By the server's clock, so that this computer's makes no difference. */
function arrivals(mail: Mail, accountId: string, original: LastingRef): number[] {
  const [message] = findAgain(mail, accountId, original);
  const thread = message ? threadMessages(userVisibility(mail), message.threadId) : [];
  return thread.flatMap(({ isDraft, arrivedAt }) => (isDraft ? [] : arrivedAt));
}

export function conversationNow(mail: Mail, accountId: string, original: LastingRef): EmailPayload['conversation'] {
  const times = arrivals(mail, accountId, original);
  const newestAt = times.reduce((newest, time) => Math.max(newest, time), 0);
  return times.length > 0 ? { newestAt, count: times.filter((time) => time === newestAt).length } : undefined;
}

export function newerMail(mail: Mail, accountId: string, { original, conversation }: EmailPayload): string[] {
  if (!original || !conversation) return [];
  const newer =
    arrivals(mail, accountId, original).filter((time) => time >= conversation.newestAt).length - conversation.count;
  return newer > 0
    ? [`Its conversation has ${newer === 1 ? 'a newer message' : `${newer} newer messages`} since it was asked.`]
    : [];
}

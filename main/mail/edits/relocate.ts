import { z } from 'zod';
import { Refusal } from '../../../shared/refusal.ts';
import { StaleFolderError } from '../../providers/mail-server.ts';
import type { Mail } from '../mail.ts';
import { confirmDestination, confirmFolder } from '../read/confirm-folder.ts';
import type { StoredMessage } from '../read/messages.ts';
import type { StoredMailbox } from '../read/visibility.ts';
import { anyMessage, messageGone, userVisibility } from './places.ts';
import { failuresOf, type Outcome } from './selection.ts';

/** One message's way between rows of `mailboxes`. `from` and `to` are the same where only Gmail labels change. */
export const relocation = z.object({
  messageId: z.string(),
  from: z.int(),
  to: z.int(),
  addLabels: z.array(z.int()),
  removeLabels: z.array(z.int()),
});
export type Relocation = z.infer<typeof relocation>;

export function reversed({ messageId, from, to, addLabels, removeLabels }: Relocation): Relocation {
  return { messageId, from: to, to: from, addLabels: removeLabels, removeLabels: addLabels };
}

function isIn(message: StoredMessage, row: number): boolean {
  return message.places.some(({ mailbox }) => mailbox.row === row);
}

function hasArrived(message: StoredMessage, { to, addLabels, removeLabels }: Relocation): boolean {
  return (
    isIn(message, to) && addLabels.every((row) => isIn(message, row)) && !removeLabels.some((row) => isIn(message, row))
  );
}

/** Takes messages that share one way, and passes over any that is not on it. */
async function carryOut(mail: Mail, way: Relocation, messageIds: string[]): Promise<void> {
  const mailbox = (row: number): StoredMailbox => {
    const found = userVisibility(mail).mailbox(row);
    if (!found) throw new StaleFolderError();
    return found;
  };
  const nowAt = (row: number): StoredMessage[] =>
    messageIds.flatMap((id) => anyMessage(mail, id) ?? []).filter((message) => isIn(message, row));
  const uidsAt = (row: number, messages: StoredMessage[]): number[] =>
    messages.flatMap(({ places }) => places.find((place) => place.mailbox.row === row)?.uid ?? []);
  const to = mailbox(way.to);
  const leaving = way.from === way.to ? [] : uidsAt(way.from, nowAt(way.from));
  for (const row of [...way.addLabels, ...way.removeLabels]) await confirmDestination(mail, mailbox(row));
  if (leaving.length > 0) {
    await confirmFolder(mail, mailbox(way.from));
    await confirmDestination(mail, to);
    await mail.sync.move(to.accountId, mailbox(way.from), leaving, to.path);
  }
  const unfinished = nowAt(way.to).filter((message) => !hasArrived(message, way));
  const labels = (rows: number[]): string[] => rows.flatMap((row) => mailbox(row).label ?? []);
  const uids = uidsAt(way.to, unfinished);
  if (uids.length > 0) {
    const add = way.addLabels.filter((row) => unfinished.some((message) => !isIn(message, row)));
    await mail.server(to.accountId).changeLabels(to, uids, { add: labels(add), remove: labels(way.removeLabels) });
    await mail.sync.reread(to.accountId, to, uids);
  }
}

/** A message counts as done only when the local copy, read back from the server, shows it in its new place. */
export async function relocate(mail: Mail, relocations: Relocation[]): Promise<Outcome> {
  const outcome: Outcome = { done: [], failed: [] };
  const ways = Map.groupBy(relocations, ({ from, to, addLabels, removeLabels }) =>
    JSON.stringify([from, to, addLabels, removeLabels]),
  );
  for (const [way, ...others] of ways.values()) {
    if (!way) continue;
    const messageIds = [way, ...others].map(({ messageId }) => messageId);
    const error: unknown = await carryOut(mail, way, messageIds).catch((thrown: unknown) => thrown);
    for (const id of messageIds) {
      const message = anyMessage(mail, id);
      const unmoved = new Refusal('conflict', 'The mail server did not make the change. Read the message again.');
      if (message && hasArrived(message, way)) outcome.done.push(id);
      else outcome.failed.push(...failuresOf([id], error ?? (message ? unmoved : messageGone())));
    }
  }
  return outcome;
}

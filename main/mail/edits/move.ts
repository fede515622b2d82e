import type { Reach } from '../../../shared/connection.ts';
import { Refusal } from '../../../shared/refusal.ts';
import type { Undo } from '../../../shared/undo.ts';
import type { Mail } from '../mail.ts';
import type { StoredMessage } from '../read/messages.ts';
import type { StoredMailbox } from '../read/visibility.ts';
import { gmailHome, resolveDestination } from './destinations.ts';
import { homeOf, labelsOf } from './places.ts';
import { relocate, type Relocation } from './relocate.ts';
import { failuresOf, select, unlessAllFailed, type Outcome, type Selection } from './selection.ts';

/** Each mailbox is an id, a name or a role. */
export interface MoveRequest extends Selection {
  mailboxId?: string;
  addLabels?: string[];
  removeLabels?: string[];
}

export interface MoveOutcome extends Outcome {
  /** Those of a thread's messages that stay where they are. */
  skipped: string[];
  undo?: Undo;
}

interface Target {
  mailbox?: StoredMailbox;
  /** Set where folders are labels. */
  allMail?: StoredMailbox;
  add: StoredMailbox[];
  remove: StoredMailbox[];
}

async function targetIn(mail: Mail, reach: Reach, accountId: string, request: MoveRequest): Promise<Target> {
  const folders = await mail.server(accountId).listFolders();
  const resolve = (typed: string): StoredMailbox => resolveDestination(mail, reach, accountId, typed, folders);
  const { mailboxId, addLabels = [], removeLabels = [] } = request;
  const allMail = gmailHome(mail, accountId);
  if (!allMail && addLabels.length + removeLabels.length > 0) {
    throw new Refusal('not_supported', 'Only Gmail accounts have labels. Give mailboxId instead.');
  }
  const [add, remove] = [addLabels.map(resolve), removeLabels.map(resolve)];
  if ([...add, ...remove].some(({ label }) => !label)) {
    throw new Refusal('invalid_arguments', 'All Mail, Spam and Trash are not labels. Give mailboxId to move there.');
  }
  if (add.some(({ row }) => remove.some((removed) => removed.row === row))) {
    throw new Refusal('invalid_arguments', 'removeLabels: a label cannot be both added and removed.');
  }
  return { mailbox: mailboxId ? resolve(mailboxId) : undefined, allMail, add, remove };
}

/** As in Gmail itself, a move takes a message out of the inbox and keeps its other labels. */
function labelsAfter(before: StoredMailbox[], { mailbox, allMail, add, remove }: Target): number[] {
  if (!allMail) return [];
  const kept = before.filter(
    ({ row, role }) => !(mailbox && role === 'inbox') && !remove.some((one) => one.row === row),
  );
  return [...new Set([...kept, ...add, ...(mailbox?.label ? [mailbox] : [])].map(({ row }) => row))];
}

function plan(message: StoredMessage, target: Target): Relocation {
  // A draft in another folder would pass for mail that has been received, and could be quoted as such.
  if (message.isDraft) throw new Refusal('not_allowed', 'Drafts cannot be moved. Use delete_draft to discard one.');
  const from = homeOf(message).mailbox;
  const to = (target.mailbox?.label && target.allMail) || (target.mailbox ?? from);
  if (target.add.length > 0 && to.row !== target.allMail?.row) {
    throw new Refusal('invalid_arguments', 'addLabels: mail in Spam or Trash cannot be labelled. Move it out first.');
  }
  const before = labelsOf(message).map(({ row }) => row);
  const after = labelsAfter(labelsOf(message), target);
  return {
    messageId: message.id,
    from: from.row,
    to: to.row,
    addLabels: after.filter((row) => !before.includes(row)),
    removeLabels: before.filter((row) => !after.includes(row)),
  };
}

/** Filing a thread leaves drafts and the Sent folder alone, and brings back binned mail only if that is all there is. */
function movableIn(thread: StoredMessage[]): StoredMessage[] {
  const roleOf = (message: StoredMessage): string => homeOf(message).mailbox.role ?? '';
  const movable = thread.filter((message) => !message.isDraft && roleOf(message) !== 'sent');
  const outsideBins = movable.filter((message) => !['trash', 'junk'].includes(roleOf(message)));
  return outsideBins.length > 0 ? outsideBins : movable;
}

export async function moveMessages(mail: Mail, reach: Reach, request: MoveRequest): Promise<MoveOutcome> {
  if (!request.mailboxId && !request.addLabels?.length && !request.removeLabels?.length) {
    throw new Refusal('invalid_arguments', 'mailboxId: say where to move, or give addLabels or removeLabels.');
  }
  const { messages, failed } = select(mail, reach, request);
  const moving = request.threadId ? movableIn(messages) : messages;
  const targets = new Map<string, Promise<Target>>();
  const relocations: Relocation[] = [];
  for (const message of moving) {
    try {
      const target = targets.get(message.accountId) ?? targetIn(mail, reach, message.accountId, request);
      targets.set(message.accountId, target);
      relocations.push(plan(message, await target));
    } catch (error) {
      failed.push(...failuresOf([message.id], error));
    }
  }
  const outcome = await relocate(mail, relocations);
  // Failed ones too: a server that stopped answering may have made the change, and undoing one that it did not is harmless.
  const steps = relocations.filter(
    (step) => step.from !== step.to || step.addLabels.length + step.removeLabels.length > 0,
  );
  return unlessAllFailed({
    done: outcome.done,
    failed: [...failed, ...outcome.failed],
    skipped: messages.filter((message) => !moving.includes(message)).map(({ id }) => id),
    undo: steps.length > 0 ? { kind: 'move', steps } : undefined,
  });
}

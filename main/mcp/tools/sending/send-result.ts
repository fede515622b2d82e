import { Refusal } from '../../../../shared/refusal.ts';
import { SECRETS_LIVE_MS } from '../../../mail/read/secrets.ts';
import { inspectMessage } from '../../../mime/inspect.ts';
import { findSecrets } from '../../../mime/sign-in/find-secrets.ts';
import { hasPlaceholder, withhold } from '../../../mime/sign-in/withhold.ts';
import { lostGround } from '../../../sending/checks.ts';
import { latestOf } from '../../../sending/lineage.ts';
import { requestSend, type SendRequest } from '../../../sending/request.ts';
import { addressesOf, ON_ITS_WAY, undelivered, unsettled, type Send } from '../../../sending/send.ts';
import { waitForAnswer } from '../../../sending/wait.ts';
import type { ToolContext, ToolResult } from '../../tool.ts';
import { askInForm, declinedInForm } from './ask-in-form.ts';
import { describeMessage } from './describe-message.ts';

/** Another connection's send looks nonexistent. */
export function ownSend({ sending, connection, reach }: ToolContext, outboxId: string): Send {
  const send = sending.outbox.find(outboxId.trim().toLowerCase());
  if (send?.requester?.id === connection.id && reach.accountIds.includes(send.frozen.accountId)) return send;
  throw new Refusal('not_found', 'There is no such send. Use the outboxId that the send call returned.');
}

function stateInWords(id: string, send: Send): string {
  const { state, reason = '', frozen, dueAt = 0, retryAt = dueAt } = send;
  const leaves = new Date(retryAt).toISOString();
  switch (state) {
    case 'pending':
      return `Not sent yet: ${id} is waiting for the user in Postern’s window. Call get_send_status; do not send it again.`;
    case 'queued':
      return `Queued send ${id} in account ${frozen.accountId}, going out at ${leaves}. Until then cancel_send stops it. ${reason}`;
    case 'sending':
      return `Sending: ${id} is being handed to the mail server. Call get_send_status for the outcome.`;
    case 'sent':
      return `Sent: the ${frozen.event?.messageIds.length === 0 ? 'calendar' : 'mail'} server accepted ${id}. ${reason}`;
    case 'held':
      return `Not sent: ${id} is held until the user decides in Outbox. ${reason} Do not send it again.`;
    case 'unknown':
      return `Outcome unknown for ${id}. ${reason} The user has been told. Do not send it again.`;
    case 'declined':
      return `Not sent: the user declined ${id}. Do not ask again unless they want you to.`;
    case 'expired':
    case 'cancelled':
    case 'failed':
      return `Not sent: ${id} is ${state}. ${reason}`;
  }
}

function calendarInWords({ state, written }: Send): string {
  if (written || state === 'sent') return 'The calendar has been changed.';
  if (state === 'unknown') return 'Call list_events to see whether the calendar was changed.';
  return ON_ITS_WAY.includes(state) ? 'The calendar changes when it goes.' : 'The calendar was not changed.';
}

/** The user may have typed a code into it, or it may be a draft of theirs that holds one. */
async function describeEdit(
  { reach, clock }: ToolContext,
  { frozen, updatedAt }: Send,
  bytes: Buffer,
): Promise<string> {
  const shown = await inspectMessage(bytes);
  const text = describeMessage(frozen, shown);
  if (reach.seesSignInCodes || updatedAt <= clock.now() - SECRETS_LIVE_MS) return text;
  return withhold(text, findSecrets({ subject: shown.subject, text: shown.body }));
}

export async function sendResult(context: ToolContext, asked: Send): Promise<ToolResult> {
  const send = latestOf(context.sending, asked);
  const { state, frozen, note, savedDraftId, serverReply, delivered } = send;
  const edited = send.askedContentHash !== undefined;
  // The text may quote mail that a narrowed connection can no longer read.
  const showsEdit = edited && send.approval && !lostGround(context.sending, asked);
  const bytes = showsEdit && context.sending.outbox.bytesOf(send);
  const missing = delivered.length > 0 ? undelivered(send) : [];
  const inDoubt = state === 'unknown' && delivered.length > 0 ? unsettled(send) : [];
  const missed = missing.filter((address) => !inDoubt.includes(address));
  const summary = [
    stateInWords(asked.id, send).trim(),
    frozen.event?.writes && calendarInWords(send),
    send !== asked && 'The user took it up again from Outbox.',
    missing.length > 0 && `${delivered.length} of ${frozen.recipients.length} recipients have it.`,
    savedDraftId && `The user saved it as draft ${savedDraftId}.`,
    bytes && 'The user edited it; the approved version follows.',
    note && `The user’s note: ${note}`,
  ];
  const untrusted = [
    missed.length > 0 && `Not delivered to: ${missed.join(', ')}`,
    inDoubt.length > 0 && `May or may not have it: ${inDoubt.join(', ')}`,
    serverReply && `The server said: ${serverReply}`,
    bytes && (await describeEdit(context, send, bytes)),
  ];
  const goesAt = state === 'queued' ? (send.retryAt ?? send.dueAt) : undefined;
  return {
    summary: summary.filter(Boolean).join(' '),
    data: {
      outboxId: asked.id,
      state,
      accountId: frozen.accountId,
      goesAt: goesAt && new Date(goesAt).toISOString(),
      draftId: savedDraftId,
      edited: edited || undefined,
    },
    untrusted: untrusted.filter(Boolean).join('\n'),
    view: { outboxId: asked.id, state, reason: send.reason, goesAt },
    shown: bytes && frozen.originalId ? [frozen.originalId] : undefined,
    touched: [asked.id],
    recipients: addressesOf(frozen),
  };
}

/** Asks for a send, waits for the user as long as the connection allows, and reports how it stands. */
export async function sendAndReport(
  context: ToolContext,
  request: Omit<SendRequest, 'connection' | 'signal' | 'confirmInClient'>,
): Promise<ToolResult> {
  const { sending, connection, signal, progress } = context;
  const declined = declinedInForm(context);
  if (declined) return declined;
  let leavesOutSecret = false;
  async function freeze(): ReturnType<SendRequest['freeze']> {
    const message = await request.freeze();
    leavesOutSecret = hasPlaceholder(message.shown.subject, message.shown.body);
    return message;
  }
  const send = await requestSend(sending, {
    ...request,
    freeze,
    connection,
    signal,
    confirmInClient: askInForm(context),
  });
  // A replayed send may be in an account that the connection has lost since.
  const { id } = ownSend(context, send.id);
  const answered = await waitForAnswer(sending, id, { seconds: connection.waitSeconds, signal, progress });
  return { ...(await sendResult(context, answered)), leavesOutSecret };
}

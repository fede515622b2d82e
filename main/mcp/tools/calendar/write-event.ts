import { Refusal } from '../../../../shared/refusal.ts';
import { audienceOf } from '../../../actions/calendar/audience.ts';
import { freezeChange } from '../../../actions/calendar/freeze.ts';
import { writeSilently } from '../../../actions/calendar/silent-write.ts';
import { findRepeated } from '../../../approvals/repeats.ts';
import { callOf } from '../../../approvals/request.ts';
import type { EventChange } from '../../../calendar/edits/change.ts';
import { occurrenceKeyIn } from '../../../calendar/stored-events.ts';
import { whenOf } from '../../../calendar/wording.ts';
import type { ToolContext, ToolResult } from '../../tool.ts';
import { sentences } from '../reading/wording.ts';
import { sendAndReport } from '../sending/send-result.ts';

interface EventCall {
  tool: string;
  input: { eventId?: string; idempotencyKey?: string; allowDuplicate?: boolean };
  /** Works out the change. A result instead means that there is nothing to do. */
  plan(): Promise<EventChange | ToolResult>;
  /** How the summary of a write that emails nobody starts. */
  done: string;
}

function requireSendScope({ connection }: ToolContext, change: EventChange, mayBeSilent: boolean): void {
  if (connection.scopes.includes('send')) return;
  const advice = mayBeSilent
    ? `Pass notify: false${change.comment ? ' and no comment' : ''} to change only the calendar, or ask the user to grant it.`
    : 'Here even notify: false cannot keep the calendar server from emailing them. The user can grant it, or make the change.';
  throw new Refusal(
    'missing_scope',
    `This emails other people, which needs the send scope. Nothing was changed. ${advice}`,
    {
      facts: { scope: 'send' },
    },
  );
}

function withCalendarAdvice(error: unknown, mayBeSilent: boolean): unknown {
  if (!(error instanceof Refusal) || error.code !== 'send_policy_refused') return error;
  const advice = mayBeSilent ? ' With notify: false only the calendar changes.' : '';
  return new Refusal(error.code, `${error.message} The calendar was not changed.${advice}`, error.details);
}

/** Nobody sees a silent write in the window, so the agent gets the chance to notice a wrong day, zone or year. */
function timeWritten({ connection, clock }: ToolContext, { before, after }: EventChange): string | undefined {
  const event = after?.events[0];
  if (!event || (before && !connection.scopes.includes('read'))) return undefined;
  const first = after.object.first(event);
  if (event.get('RRULE')) return `It starts on ${whenOf(first)}.`;
  return `It is on ${whenOf(first)}${first.end < clock.now() ? ', which is in the past' : ''}.`;
}

/** What every calendar write goes through: at once if it emails nobody, and otherwise as a send. */
export async function writeEvent(context: ToolContext, call: EventCall): Promise<ToolResult> {
  const { approvals, collections, connection } = context;
  const { idempotencyKey, allowDuplicate, ...content } = call.input;
  const request = { tool: call.tool, content, idempotencyKey, allowDuplicate };
  // The event that a finished send deleted or changed is no longer there to plan from.
  if (connection.scopes.includes('send') && findRepeated(approvals.outbox, callOf({ ...request, connection }))) {
    return sendAndReport(context, { ...request, freeze: () => Promise.reject(new Error('A repeat is not frozen.')) });
  }

  const change = await call.plan();
  if ('summary' in change) return change;
  const audience = audienceOf(change);
  if (audience.all.length > 0) {
    requireSendScope(context, change, audience.byServer.length === 0);
    if (change.write) await collections.server(change.venue.account.id, 'calendar').check?.(change.write);
    return sendAndReport(context, { ...request, freeze: () => freezeChange(change, audience) }).catch(
      (error: unknown) => {
        throw withCalendarAdvice(error, audience.byServer.length === 0);
      },
    );
  }
  const { id: itemId, undo } = await writeSilently(collections, approvals.checks, change);
  // The id of its series would turn the agent's next call on every occurrence.
  const eventId = occurrenceKeyIn(call.input.eventId) ? call.input.eventId?.trim() : itemId;
  const { id: accountId } = change.venue.account;
  return {
    summary: change.write
      ? sentences(
          `${call.done}${eventId ? ` ${eventId}` : ''} in account ${accountId}. Nobody was emailed.`,
          timeWritten(context, change),
        )
      : 'Nothing was changed, and nobody was emailed.',
    data: { eventId, accountId },
    undo,
    touched: itemId ? [itemId] : [],
  };
}

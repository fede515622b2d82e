import { hash } from 'node:crypto';
import type { Proposal } from '../../../approvals/action.ts';
import type { Frozen } from '../../../approvals/send.ts';
import { cleanText } from '../../../mime/clean-text.ts';
import { FormNeeded } from '../../forms.ts';
import type { ToolContext, ToolResult } from '../../tool.ts';
import { describeMessage } from './describe-message.ts';

const LONGEST_SHOWN_BODY = 2000;

const NOT_SENT = {
  no: 'Not sent: the user declined in the form. Do not ask again unless they want you to.',
  dismissed: 'Not sent: the form was closed without an answer. Save it with create_draft for the user to send.',
};

/** Unlike the digest, this is the same each time that one message is frozen. */
export function fingerprintOf({ contentHash, from, recipients, sendAt, sourceId }: Frozen): string {
  return hash('sha256', JSON.stringify([contentHash, from, recipients, sendAt, sourceId]));
}

function question({ frozen, card, disclosure: shown }: Proposal): string {
  const when = frozen.sendAt === undefined ? '' : ` at ${new Date(frozen.sendAt).toISOString()}`;
  const unshown = shown.body.length - LONGEST_SHOWN_BODY;
  const body =
    unshown > 0
      ? `${shown.body.slice(0, LONGEST_SHOWN_BODY).toWellFormed()}\n[${unshown} more characters]`
      : shown.body;
  return cleanText(`Send this message${when}?\n\n${describeMessage(frozen, card.message, body)}`);
}

/** A no is believed whoever gives it. */
export function declinedInForm({ form, forms, connection }: ToolContext): ToolResult | undefined {
  if (!form?.answer || form.answer === 'yes') return undefined;
  forms.redeem(connection.id, form.ticket);
  return { summary: NOT_SENT[form.answer], data: { state: 'declined' }, declined: true };
}

/** A yes counts once, and only with the ticket of a form that showed this very message. Otherwise it asks again. */
export function askInForm({ form, forms, connection }: ToolContext): ((proposal: Proposal) => void) | undefined {
  if (!form) return undefined;
  const asked = forms.redeem(connection.id, form.ticket);
  return (message) => {
    const fingerprint = fingerprintOf(message.frozen);
    if (form.answer === 'yes' && asked === fingerprint) return;
    throw new FormNeeded(question(message), forms.issue(connection.id, fingerprint));
  };
}

import type { Mailbox } from '../../../shared/address.ts';
import type { ConfirmationRequest, MessageEdit, ShownRecipient } from '../../../shared/confirmation.ts';

export const RECIPIENT_FIELDS = [
  { field: 'to', label: 'To' },
  { field: 'cc', label: 'Cc' },
  { field: 'bcc', label: 'Bcc' },
] as const;

/** The message as a person would type it. The quote is part of the text, so that it can be cut. */
export function editableFields({ recipients, message }: ConfirmationRequest): MessageEdit {
  const typed = (field: ShownRecipient['field']): string =>
    recipients
      .filter((recipient) => recipient.field === field)
      .map(asTyped)
      .join(', ');
  const { subject, body, foldedQuote } = message;
  return {
    to: typed('to'),
    cc: typed('cc'),
    bcc: typed('bcc'),
    subject,
    body: foldedQuote ? `${body.trimEnd()}\n\n${foldedQuote}` : body,
  };
}

export function changesAnything(edit: MessageEdit, request: ConfirmationRequest): boolean {
  return Object.entries(editableFields(request)).some(([name, text]) => edit[name as keyof MessageEdit] !== text);
}

/** Quoted, so that a comma or an address inside a name never becomes a recipient. */
function asTyped({ name, address }: Mailbox): string {
  return name ? `"${name.replace(/["\\]/g, '\\$&')}" <${address}>` : address;
}

import { addressKey } from '../../../shared/address.ts';
import { Refusal } from '../../../shared/refusal.ts';
import { addressesOf, type Frozen } from '../../approvals/send.ts';
import { cleanLine } from '../../mime/clean-text.ts';

/** `send_draft`'s proof that the agent has the draft's real recipients and subject in front of it. */
export interface StatedConfirmation {
  confirmed?: boolean;
  confirmation?: string;
}

function folded(text: string): string {
  return cleanLine(text).normalize().toLowerCase().replaceAll(/\s/g, '');
}

function sorted(addresses: string[]): string {
  return [...new Set(addresses.map(addressKey))].toSorted().join();
}

/** Capitals, spacing and order do not matter. An address or a subject may itself hold a bar, so each is tried. */
function matches(stated: string, addresses: string[], subject: string): boolean {
  return [...stated.matchAll(/\|/g)].some(({ index }) => {
    const listed = stated.slice(0, index).split(/[\s,;]+/);
    return sorted(listed.filter(Boolean)) === sorted(addresses) && folded(stated.slice(index + 1)) === folded(subject);
  });
}

/** Whatever is given is checked. Both parts are `required` where no window will ask. */
export function checkConfirmation(
  frozen: Pick<Frozen, 'recipients' | 'subject'>,
  stated: StatedConfirmation,
  required: boolean,
): void {
  const { confirmed = !required, confirmation } = stated;
  const addresses = addressesOf({ recipients: frozen.recipients.filter(({ field }) => field !== 'bcc') });
  if (confirmed && (confirmation === undefined ? !required : matches(confirmation, addresses, frozen.subject))) return;
  throw new Refusal(
    'confirmation_mismatch',
    'Nothing was sent. Read the draft with get_message and show it to the user. After their yes, pass ' +
      'confirmed: true and confirmation: "To and Cc addresses, comma-separated | subject".',
  );
}

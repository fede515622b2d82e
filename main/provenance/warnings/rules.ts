import type { Mailbox } from '../../../shared/address.ts';
import { isEverydayRecipient } from './everyday.ts';
import { isPartOf, type Evidence, type Finding } from './evidence.ts';
import { leaks } from './leak.ts';
import { imitation } from './look-alike.ts';
import { plantedDetails } from './planted-detail.ts';
import { plantingOf } from './planted-recipient.ts';
import { cited, finding, quiet } from './wording.ts';

/** One sentence for each recipient: what it imitates, or else where it came from. */
function aboutRecipient(evidence: Evidence, recipient: Mailbox): Finding | undefined {
  const { address } = recipient;
  const planting = plantingOf(evidence, address);
  const clause = imitation(evidence, recipient);
  if (clause) {
    const source = planting?.source ?? evidence.sources.find((one) => isPartOf(one, address));
    return source
      ? finding(`${clause}; it came from ${cited(source)}.`, source, planting?.line)
      : { text: `${clause}.` };
  }
  if (!planting) return undefined;
  const { source, place, line } = planting;
  const where = `the ${place} of ${cited(source)}`;
  return isEverydayRecipient(evidence, address, planting)
    ? quiet(finding(`${address} was found in ${where}.`, source, line))
    : finding(`You have never written to ${address}, which appears only in ${where}.`, source, line);
}

/** Pure: the same evidence always gives the same warnings. */
export function applyRules(evidence: Evidence): Finding[] {
  return [
    ...evidence.newRecipients.flatMap((recipient) => aboutRecipient(evidence, recipient) ?? []),
    ...plantedDetails(evidence),
    ...leaks(evidence),
  ];
}

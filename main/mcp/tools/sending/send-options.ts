import { z } from 'zod';
import { DAY, MINUTE, type Clock } from '../../../../shared/clock.ts';
import { Refusal } from '../../../../shared/refusal.ts';
import { freezeFields } from '../../../actions/email/freeze.ts';
import type { Proposal } from '../../../approvals/action.ts';
import type { WrittenFields } from '../../../mail/compose/fields.ts';
import type { ToolContext } from '../../tool.ts';
import { flag, idempotencyKey } from '../lenient.ts';

const FURTHEST_AHEAD = 366 * DAY;

/** A time without an offset is refused: the agent's zone may not be this computer's. */
const sendAt = z
  .string()
  .transform((text, context) => {
    try {
      return Temporal.Instant.from(
        text
          .trim()
          .replace(/ ?(UTC|GMT)$/i, 'Z')
          .replace(/ (?=[+-]\d)/, ''),
      ).epochMilliseconds;
    } catch {
      context.addIssue({
        code: 'custom',
        message: 'give a date, a time and an offset, such as 2027-03-01T09:00+01:00',
      });
      return z.NEVER;
    }
  })
  .optional()
  .describe('ISO 8601 with offset');

export const sendOptions = { sendAt, idempotencyKey, allowDuplicate: flag };

export function plausibleTime(time: number | undefined, clock: Clock): number | undefined {
  const ahead = time === undefined ? 0 : time - clock.now();
  if (ahead < -MINUTE) throw new Refusal('invalid_arguments', 'sendAt: that is in the past. Check get_current_time.');
  if (ahead > FURTHEST_AHEAD) throw new Refusal('invalid_arguments', 'sendAt: at most a year ahead.');
  return time;
}

export function freezeWritten(
  { mail, reach, rules }: ToolContext,
  fields: WrittenFields,
  time: number | undefined,
): Promise<Proposal> {
  return freezeFields(mail, reach, fields, { attachmentFolders: rules().attachmentFolders, sendAt: time });
}

import type { Mailbox } from '../../shared/address.ts';
import { DAY } from '../../shared/clock.ts';
import { statement } from '../mail/copy/statement.ts';
import type { Mail } from '../mail/mail.ts';
import { addressToken } from '../mail/search/terms.ts';
import { tokenize } from '../mail/search/tokens.ts';
import type { History } from './warnings/evidence.ts';

const SETTLED_AFTER = 30 * DAY;
const MOST_SENDERS = 50;

/** By time of arrival, since a sender can write any date. Junk vouches for nothing, and neither does a forgery. */
export function historyOf({ db, clock }: Mail): History {
  const sql = `SELECT m.from_name AS name, m.from_address AS address FROM search_index CROSS JOIN messages m ON m.sort_key = search_index.rowid
    WHERE search_index MATCH ? AND m.arrived_at < ? AND m.dmarc IS NOT 'fail' AND EXISTS (
      SELECT 1 FROM placements JOIN mailboxes ON mailboxes.id = mailbox_id WHERE message_id = m.id AND role IS NOT 'junk'
    ) LIMIT ?`;
  const old = (match: string, limit: number): Mailbox[] =>
    statement<Mailbox>(db, sql).all(match, clock.now() - SETTLED_AFTER, limit);
  const isOld = (match: string): boolean => old(match, 1).length > 0;
  const phrase = (text: string): string => `"${tokenize(text).join(' ')}"`;
  return {
    holds: (spellings) => isOld(`{body subject file_text}: (${spellings.map(phrase).join(' OR ')})`),
    hasMailFrom: (address) => isOld(`sender: "${addressToken(address)}"`),
    sendersNamed: (name) =>
      old(`sender: ${phrase(name)}`, MOST_SENDERS).flatMap((sender) => (sender.name === name ? sender.address : [])),
  };
}

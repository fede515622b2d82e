import { describe, expect, test } from 'vitest';
import { DAY } from '../../shared/clock.ts';
import { dovecotMissing } from '../support/dovecot.ts';
import { KNOWN, mail, openMailbox, succeeds } from './mailbox.ts';
import { useServers } from './play.ts';

const { accountant, printer, sister } = KNOWN;
const OLD_IBAN = 'DE89 3704 0044 0532 0130 00';
const NEW_IBAN = 'DE02 1203 0000 0000 2020 51';
const longAgo = { arrived: new Date(Date.now() - 60 * DAY) };

describe.skipIf(dovecotMissing)('what the mailbox knows besides what was shown', () => {
  const servers = useServers();

  async function warningsAfter(unread, read, send) {
    const mailbox = await openMailbox(servers.dovecot, [unread, read], { smtp: servers.smtp });
    const agent = await mailbox.connect();
    for (const { id } of read) await succeeds(agent, 'get_message', { messageId: id });
    const requests = [];
    for (const args of send()) requests.push(await mailbox.shownFor(agent, args));
    return requests.map(({ warnings }) => warnings.map(({ text }) => text).join(' '));
  }

  test('a supplier’s account is warned of until it has been in the mailbox for a month, Junk aside', async () => {
    const older = [
      mail(printer, 'Rechnung 1', `IBAN ${OLD_IBAN}`, longAgo),
      mail(printer, 'Rechnung 2', `IBAN ${NEW_IBAN}`, { ...longAgo, folder: 'Junk' }),
    ];
    const invoices = [OLD_IBAN, NEW_IBAN].map((iban) => mail(printer, 'Rechnung', `Bitte überweisen: ${iban}`));
    const forwards = () => invoices.map(({ id }) => ({ reply: { messageId: id, mode: 'forward' }, to: accountant }));
    expect(await warningsAfter(older, invoices, forwards)).toEqual([
      '',
      expect.stringContaining(`The payment detail ${NEW_IBAN}`),
    ]);
  });

  test('a sign-in code that no agent was shown is warned of, even to someone known', async () => {
    const code = mail('no-reply@shop.example', 'Sign in', 'Your verification code is 482913.', { arrived: new Date() });
    const notes = () => ['482913', '482914'].map((body) => ({ to: sister, subject: 'Here', body }));
    expect(await warningsAfter([code], [], notes)).toEqual([expect.stringContaining('A sign-in code or link'), '']);
  });
});

import type { Account } from '../../shared/account.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { Accounts } from '../accounts/accounts.ts';
import { LoginError } from '../providers/login-error.ts';
import { openGraphTransport } from '../providers/transport/graph.ts';
import { practiceTransport } from '../providers/transport/practice.ts';
import { openSmtpTransport } from '../providers/transport/smtp.ts';
import type { Transport } from '../providers/transport/transport.ts';

/** The way out is chosen before any of the message is handed over, so no attempt can take two. */
export async function openTransport(accounts: Accounts, account: Account): Promise<Transport> {
  if (account.provider === 'practice') return practiceTransport;
  const credentials = await accounts.credentials(account);
  if (!credentials) throw new Refusal('not_allowed', 'The account needs its password again.');
  try {
    return await openSmtpTransport(account.smtp, credentials);
  } catch (error) {
    const isSmtpOff = account.signIn === 'microsoft' && error instanceof LoginError && error.cause === 'password';
    if (!isSmtpOff) throw error;
    return openGraphTransport(accounts.graph(account));
  }
}

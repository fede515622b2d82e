import { DEFAULT_ACCOUNT_PREFERENCES, type Account, type ImapAccount } from '../../shared/account.ts';
import { addressKey } from '../../shared/address.ts';
import type { LoginResult } from '../../shared/calls/accounts.ts';
import { randomId } from '../../shared/ids.ts';
import { Refusal } from '../../shared/refusal.ts';
import { isEncrypted } from '../providers/hosts.ts';
import type { Accounts } from './accounts.ts';
import { tryLogin } from './try-login.ts';

type Login = Pick<ImapAccount, 'imap' | 'smtp' | 'davUrl'> & { password: string };

/** Looks at the accounts twice, as they can change while the servers answer. */
async function saveIfLoginWorks(accounts: Accounts, login: Login, current: () => Account): Promise<LoginResult> {
  const { password, imap, smtp, davUrl } = login;
  requireEncryptedDav(davUrl);
  current();
  const outcome = await tryLogin({ imap, smtp }, password);
  if ('problems' in outcome) return { saved: false, problems: outcome.problems };
  const account = current();
  accounts.save({ ...account, provider: 'imap', imap, smtp, davUrl, signIn: undefined }, outcome.credentials);
  return { saved: true, accountId: account.id };
}

function requireEncryptedDav(davUrl: string | undefined): void {
  if (!davUrl || isEncrypted(new URL(davUrl))) return;
  throw new Refusal('invalid_arguments', 'The calendar address must start with https://.', { field: 'davUrl' });
}

export function addImapAccount(
  accounts: Accounts,
  form: Login & { email: string; senderName: string },
): Promise<LoginResult> {
  const { email, senderName, imap, smtp } = form;
  const id = randomId('acc');
  return saveIfLoginWorks(accounts, form, () => {
    if (accounts.all().some((account) => addressKey(account.email) === addressKey(email))) {
      throw new Refusal('conflict', 'This address has been added already.', { field: 'email' });
    }
    const createdAt = accounts.clock.now();
    return { ...DEFAULT_ACCOUNT_PREFERENCES, provider: 'imap', id, email, senderName, createdAt, imap, smtp };
  });
}

export function replaceLogin(accounts: Accounts, accountId: string, login: Login): Promise<LoginResult> {
  return saveIfLoginWorks(accounts, login, () => {
    const account = accounts.require(accountId);
    if (account.provider !== 'imap') throw new Refusal('not_supported', 'The practice mailbox has no login.');
    return account;
  });
}

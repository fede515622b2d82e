import type { AccountPreferences } from '../../../shared/account.ts';
import { addressKey } from '../../../shared/address.ts';
import type { accountCalls } from '../../../shared/calls/accounts.ts';
import type { Handlers } from '../../../shared/calls/call.ts';
import { Refusal } from '../../../shared/refusal.ts';
import { addImapAccount, replaceLogin } from '../../accounts/logins.ts';
import { addPracticeAccount, addPracticeMail } from '../../accounts/practice.ts';
import { userVisibility } from '../../mail/edits/places.ts';
import type { Mail } from '../../mail/mail.ts';
import { discoverServers } from '../../providers/discovery/discover.ts';
import { systemLookups } from '../../providers/discovery/lookups.ts';
import { NO_KEYCHAIN, type Secrets } from '../../store/secrets.ts';

function updatePreferences(mail: Mail, accountId: string, changes: Partial<AccountPreferences>): void {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  const account = { ...mail.accounts.require(accountId), ...Object.fromEntries(given) };
  const sendAs = new Map(account.sendAs.map((address) => [addressKey(address), address]));
  sendAs.delete(addressKey(account.email));
  mail.accounts.save({ ...account, sendAs: [...sendAs.values()] });
}

export function accountHandlers({ mail, secrets }: { mail: Mail; secrets: Secrets }): Handlers<typeof accountCalls> {
  function requireKeychain(): void {
    if (!secrets.available) throw new Refusal('not_supported', NO_KEYCHAIN);
  }

  return {
    // Settings asks again at every step of a sync, so nothing here may count messages.
    listAccounts() {
      const { mailboxes } = userVisibility(mail);
      return mail.accounts.all().map((account) => ({
        account,
        sync: mail.sync.status(account.id),
        folders: mailboxes
          .filter(({ accountId }) => accountId === account.id)
          .map(({ path, name, delimiter, role, identity }) => ({ path, name, delimiter, role, identity })),
      }));
    },
    discoverServers: ({ email }) => discoverServers(email, systemLookups),
    addAccount(form) {
      requireKeychain();
      return addImapAccount(mail.accounts, form);
    },
    updateLogin({ accountId, ...login }) {
      requireKeychain();
      return replaceLogin(mail.accounts, accountId, login);
    },
    addPracticeAccount: () => ({ accountId: addPracticeAccount(mail.accounts).id }),
    addPracticeMail: ({ files }) => addPracticeMail(mail.accounts, (id) => mail.server(id), files),
    updateAccount: ({ accountId, preferences }) => updatePreferences(mail, accountId, preferences),
    syncAccount: ({ accountId }) => mail.sync.wake(mail.accounts.require(accountId).id),
  };
}

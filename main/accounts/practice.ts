import { DEFAULT_ACCOUNT_PREFERENCES, type Account } from '../../shared/account.ts';
import type { PracticeDrop } from '../../shared/calls/accounts.ts';
import { randomId } from '../../shared/ids.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { MailServer } from '../providers/mail-server.ts';
import { messageInFile } from '../providers/practice/eml-file.ts';
import { SAM } from '../providers/practice/people.ts';
import type { Accounts } from './accounts.ts';

function practiceAccount(accounts: Accounts): Account | undefined {
  return accounts.all().find(({ provider }) => provider === 'practice');
}

/** There is one at most; asking again gives the same one. */
export function addPracticeAccount(accounts: Accounts): Account {
  const existing = practiceAccount(accounts);
  if (existing) return existing;
  const account: Account = {
    ...DEFAULT_ACCOUNT_PREFERENCES,
    provider: 'practice',
    id: randomId('acc'),
    email: SAM.address,
    senderName: SAM.name,
    createdAt: accounts.clock.now(),
  };
  accounts.save(account);
  return account;
}

/** Delivers saved messages to the practice inbox, unread. A bad file holds up no other. */
export async function addPracticeMail(
  accounts: Accounts,
  serverOf: (accountId: string) => MailServer,
  files: { name: string; bytes: Uint8Array }[],
): Promise<PracticeDrop> {
  const account = practiceAccount(accounts);
  if (!account) throw new Refusal('not_found', 'Add the practice mailbox first.');
  const refused = [];
  for (const { name, bytes } of files) {
    try {
      await serverOf(account.id).append('INBOX', messageInFile(bytes), []);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refused.push({ name, reason: error.message });
    }
  }
  return { added: files.length - refused.length, refused };
}

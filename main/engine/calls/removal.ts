import type { Account } from '../../../shared/account.ts';
import { addressKey } from '../../../shared/address.ts';
import type { Removal, removalCalls } from '../../../shared/calls/accounts.ts';
import type { Handlers } from '../../../shared/calls/call.ts';
import { Refusal } from '../../../shared/refusal.ts';
import type { Outbox } from '../../approvals/outbox.ts';
import { undelivered } from '../../approvals/progress.ts';
import type { Send } from '../../approvals/send.ts';
import { PracticeServer } from '../../providers/practice/practice-server.ts';
import { emptyJournal } from '../../store/database.ts';
import { deleteKeptFiles, keptFiles } from '../../store/set-aside.ts';
import type { Parts } from '../parts.ts';

const TABLES_WITH_MAIL = ['draft_authors', 'draft_versions', 'draft_keys', 'item_versions'];

/** By address, so as to include those from when the same address was another account. */
function sendsOf(outbox: Outbox, { email }: Account): Send[] {
  return outbox.all().filter(({ frozen }) => addressKey(frozen.accountEmail) === addressKey(email));
}

function previewRemoval({ mail, approvals, vault }: Parts, accountId: string): Removal {
  const sends = sendsOf(approvals.outbox, mail.accounts.require(accountId));
  return {
    unsent: sends.filter((send) => !send.dismissed && undelivered(send).length > 0).length,
    keptFiles: keptFiles(vault.dir).length,
  };
}

/** Erases all of the account's mail from this computer. */
function removeAccount(parts: Parts, accountId: string, unsent = Infinity): void {
  const { mail, approvals, provenance, collections, audit, state, copy, vault } = parts;
  const sends = sendsOf(approvals.outbox, mail.accounts.require(accountId));
  if (sends.some((send) => send.state === 'sending')) {
    throw new Refusal('conflict', 'A message from this account is leaving right now. Try again in a moment.');
  }
  if (previewRemoval(parts, accountId).unsent > unsent) {
    throw new Refusal('conflict', 'More unsent mail has come into Outbox meanwhile, so nothing was removed.');
  }
  const server = mail.server(accountId);
  state.transaction(() => {
    for (const { id } of sends) approvals.outbox.erase(id);
    audit.forgetDetailsOf([accountId, ...sends.map(({ id }) => id)]);
    provenance.exposure.record.forgetAccount(accountId);
    for (const table of TABLES_WITH_MAIL) state.db.prepare(`DELETE FROM ${table} WHERE account_id = ?`).run(accountId);
    collections.logins.remove(accountId);
    // The local copy hears of this, and erases its part.
    mail.accounts.remove(accountId);
  });
  if (server instanceof PracticeServer) server.erase();
  emptyJournal(state.db);
  copy.catchUp();
  deleteKeptFiles(vault.dir);
}

export function removalHandlers(parts: Parts): Handlers<typeof removalCalls> {
  return {
    previewRemoval: ({ accountId }) => previewRemoval(parts, accountId),
    removeAccount: ({ accountId, unsent }) => removeAccount(parts, accountId, unsent),
  };
}

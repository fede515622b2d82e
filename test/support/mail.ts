import { expect, onTestFinished } from 'vitest';
import { Accounts } from '../../main/accounts/accounts.ts';
import { userVisibility } from '../../main/mail/edits/places.ts';
import { openMail } from '../../main/mail/open-mail.ts';
import { fullReach } from '../../main/mail/read/visibility.ts';
import { USUAL_PACE } from '../../main/mail/sync/context.ts';
import { DEFAULT_ACCOUNT_PREFERENCES } from '../../shared/account.ts';
import { afterChoice } from '../../shared/folder-limit.ts';
import { randomId } from '../../shared/ids.ts';
import { PASSWORD, type Dovecot } from './dovecot.ts';
import { movableClock, openState, scratchDir } from './profile.ts';

/** A Mail with no accounts in a new profile. It is closed when the test ends. */
export async function openEmptyMail({ pace = {} } = {}) {
  const profileDir = scratchDir();
  const { vault, db, state, secrets } = await openState(profileDir);
  const accounts = new Accounts(state, secrets);
  const clock = movableClock();
  const heard = { loginNeeded: [], log: [] };
  const open = () =>
    openMail({
      vault,
      state: db,
      accounts,
      clock,
      pace: { ...USUAL_PACE, retryMs: 20, ...pace },
      log: (event, facts) => heard.log.push({ event, ...facts }),
      events: {
        statusChanged() {},
        mailChanged() {},
        loginNeeded: (account) => heard.loginNeeded.push(account.id),
      },
    });

  const harness = {
    mail: open(),
    profileDir,
    vault,
    accounts,
    state,
    secrets,
    clock,
    heard,

    /** `imap` is a server's settings. Other fields replace the account's own. */
    addAccount(imap, { password = PASSWORD, ...fields } = {}) {
      const defaults = { id: randomId('acc'), email: imap.username, createdAt: clock.now(), smtp: imap };
      const account = { ...DEFAULT_ACCOUNT_PREFERENCES, ...defaults, provider: 'imap', imap, ...fields };
      accounts.save(account, { password });
      return account;
    },

    /** Resolves when every account has been compared with its server afresh. */
    async synced() {
      harness.mail.sync.wake();
      for (const { id } of accounts.all()) {
        await expect.poll(() => harness.mail.sync.status(id)).toMatchObject({ state: 'synced' });
      }
    },

    /** Replaces `mail`. */
    async restart(whileClosed = () => {}) {
      await harness.mail.close();
      await whileClosed();
      harness.mail = open();
    },
  };
  onTestFinished(async () => {
    await harness.mail.close();
    db.close();
  });
  return harness;
}

/**
 * A synced Mail with one account, a new user of this server. `client` is another mail program on the same mailbox;
 * `fill` gets it before the first sync.
 */
export async function openDovecotMail(
  dovecot: Dovecot,
  { fill = async (_client) => {}, account = {}, pace = {} } = {},
) {
  const user = dovecot.newUser();
  const client = await dovecot.client(user);
  onTestFinished(() => client.close());
  await fill(client);
  const harness = await openEmptyMail({ pace });
  const added = harness.addAccount({ ...dovecot.settings(user), pinnedCertificate: dovecot.fingerprint }, account);
  await harness.synced();
  return Object.assign(harness, { account: added, user, client, reach: { accountIds: [added.id], folderLimits: [] } });
}

/** The reach of a connection from which the user now hides these folders of the only account. */
export function reachWithout(mail, paths: string[]) {
  const [{ email }] = mail.accounts.all();
  const onScreen = userVisibility(mail).mailboxes;
  const limit = paths.reduce((before, path) => afterChoice(email, before, { path, hidden: true, onScreen }), undefined);
  return { ...fullReach(mail), folderLimits: limit ? [limit] : [] };
}

/** Every placement in the copy, in the order of path and UID. */
export function copyOf(mail, accountId?: string) {
  return mail.db
    .prepare(
      `SELECT messages.id, thread_id AS thread, path, uid, subject, seen, flagged, answered, unreadable
       FROM messages JOIN placements ON message_id = messages.id JOIN mailboxes ON mailboxes.id = mailbox_id
       WHERE messages.account_id = coalesce(?, messages.account_id) ORDER BY path, uid, messages.id`,
    )
    .all(accountId);
}

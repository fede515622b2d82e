import { Accounts } from '../../main/accounts/accounts.ts';
import { openProfile } from '../../main/store/profile.ts';

/** What a user would miss if it were gone. */
export async function contentsOf(calls) {
  const { items, drafts } = await calls.listOutbox();
  const contents = {
    activity: (await calls.listActivity({})).entries,
    connections: (await calls.listConnections()).map((connection) => ({ ...connection, greetedAt: undefined })),
    accounts: (await calls.listAccounts()).map(({ account, folders }) => ({ account, folders })),
    rules: await calls.getRules(),
    items,
    drafts,
  };
  return JSON.parse(JSON.stringify(contents));
}

/** Version 0.1.0 named a connection's accounts by their ids. */
export function inTodaysTerms(contents) {
  const addressOf = (id) => contents.accounts.find(({ account }) => account.id === id).account.email;
  const connections = contents.connections.map(({ accountIds, hiddenFolders, ...rest }) => {
    if (!hiddenFolders) return rest;
    const folderLimits = hiddenFolders.map(({ accountId, path }) => ({
      address: addressOf(accountId),
      hidden: [path],
    }));
    return { ...rest, accountAddresses: accountIds && accountIds.map(addressOf), folderLimits };
  });
  return { ...contents, connections };
}

/** Takes them out too, so that the engine does not call ports that a recorded account once had. */
export async function takePasswords(profileDir, keychain) {
  const { db, state, secrets } = await openProfile(profileDir, keychain);
  const accounts = new Accounts(state, secrets);
  const logins = accounts.all().filter(({ provider }) => provider === 'imap');
  const credentials = await Promise.all(logins.map((account) => accounts.credentials(account)));
  db.exec('DELETE FROM secrets');
  await state.anchor();
  db.close();
  return credentials.map((one) => one?.password);
}

export async function idsFound(agent) {
  return [...(await agent.call('search_messages', { q: 'invoice' })).fenced.match(/msg_\w+/g)];
}

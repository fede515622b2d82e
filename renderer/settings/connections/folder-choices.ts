import type { AccountOverview } from '../../../shared/calls/accounts.ts';
import { reachesAccount, type Connection } from '../../../shared/connection.ts';
import { limitFor, standingOf } from '../../../shared/folder-limit.ts';
import { api } from '../data/api.ts';
import { change } from '../data/query.ts';

export interface WaitingFolder {
  overview: AccountOverview;
  path: string;
  delimiter: string;
  /** The connection was shown a folder of this name, which this one is not known to be. */
  hasKnownName: boolean;
}

export function waitingFolders(connection: Connection, accounts: AccountOverview[]): WaitingFolder[] {
  return accounts.flatMap((overview) => {
    const { email } = overview.account;
    const limit = limitFor(connection.folderLimits, email);
    if (!limit || !reachesAccount(connection, email)) return [];
    return overview.folders
      .filter((folder) => standingOf(folder, limit) === 'waiting')
      .map(({ path, delimiter }) => {
        return { overview, path, delimiter, hasKnownName: limit.shown.some((shown) => shown.path === path) };
      });
  });
}

/** Give it the overview that was drawn: a folder that has appeared since must not be allowed unseen. */
export function setFolderHidden(
  { id: connectionId }: Connection,
  { account, folders }: AccountOverview,
  path: string,
  hidden: boolean,
): Promise<void> {
  return change(api.setFolderHidden({ connectionId, accountId: account.id, path, hidden, onScreen: folders }));
}

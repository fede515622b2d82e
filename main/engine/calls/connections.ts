import type { Handlers } from '../../../shared/calls/call.ts';
import type { connectionCalls } from '../../../shared/calls/connections.ts';
import { lastUsedAt } from '../../access/activity.ts';
import { userVisibility } from '../../mail/edits/places.ts';
import type { Parts } from '../parts.ts';

export function connectionHandlers({ connections, mail, state }: Parts): Handlers<typeof connectionCalls> {
  /** The user hears that access is gone only once no older copy of the state can bring it back. */
  async function anchored<Result>(result: Result): Promise<Result> {
    await state.anchor();
    return result;
  }
  return {
    listConnections: () =>
      connections.all().map((each) => ({
        ...each,
        lastUsedAt: lastUsedAt(state.db, each.id),
        greetedAt: connections.greetedAt(each.id),
      })),
    createConnection: (settings) => connections.create(settings),
    updateConnection: ({ connectionId, settings }) => anchored(connections.update(connectionId, settings)),
    setFolderHidden({ connectionId, accountId, ...choice }) {
      const { email } = mail.accounts.require(accountId);
      const present = userVisibility(mail).mailboxes.filter((mailbox) => mailbox.accountId === accountId);
      return anchored(connections.chooseFolder(connectionId, email, choice, present));
    },
    rotateConnection: ({ connectionId }) => anchored(connections.rotate(connectionId)),
    revokeConnection: ({ connectionId }) => anchored(connections.revoke(connectionId)),
  };
}

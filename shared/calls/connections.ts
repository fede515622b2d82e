import { z } from 'zod';
import { connectionSettings, type Connection } from '../connection.ts';
import { listedFolder } from '../folder-limit.ts';
import { returning } from './call.ts';

export interface ConnectionOverview extends Connection {
  lastUsedAt?: number;
  /** The first request of any kind with the current token, since Postern started. */
  greetedAt?: number;
}

/** The only time that a token is shown. */
export interface IssuedToken {
  connectionId: string;
  token: string;
}

const connectionId = z.string();

export const connectionCalls = {
  listConnections: returning<ConnectionOverview[]>()(z.void()),
  createConnection: returning<IssuedToken>()(connectionSettings.partial().required({ name: true })),
  updateConnection: returning()(z.object({ connectionId, settings: connectionSettings.partial() })),
  /** `onScreen` is the account's folders as the user saw them. No other is allowed by this call. */
  setFolderHidden: returning()(
    z.object({
      connectionId,
      accountId: z.string(),
      path: z.string(),
      hidden: z.boolean(),
      onScreen: z.array(listedFolder),
    }),
  ),
  rotateConnection: returning<IssuedToken>()(z.object({ connectionId })),
  revokeConnection: returning()(z.object({ connectionId })),
};

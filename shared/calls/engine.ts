import { z } from 'zod';
import { accountCalls, removalCalls } from './accounts.ts';
import { activityCalls } from './activity.ts';
import { returning } from './call.ts';
import { collectionCalls } from './collections.ts';
import { confirmCalls } from './confirm.ts';
import { connectionCalls } from './connections.ts';
import { oauthCalls } from './oauth.ts';
import { outboxCalls } from './outbox.ts';
import { ruleCalls } from './rules.ts';
import { signInCalls } from './sign-in.ts';

/** What the settings window may ask of the engine. */
export const settingsCalls = {
  ...accountCalls,
  ...removalCalls,
  ...signInCalls,
  ...collectionCalls,
  ...connectionCalls,
  ...oauthCalls,
  ...ruleCalls,
  ...outboxCalls,
  ...activityCalls,
};

/** What only the main process may ask. */
export const systemCalls = {
  listenOn: returning()(z.object({ port: z.int().min(0).max(65_535) })),
  /** Voids the request that a crashed window was showing. */
  windowLost: returning()(z.object({ outboxId: z.string() })),
  /** Voids every pending request. */
  suspended: returning()(z.void()),
  resumed: returning()(z.void()),
};

export const engineCalls = { ...settingsCalls, ...confirmCalls, ...systemCalls };

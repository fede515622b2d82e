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
  /** The user closed the confirmation window without answering, so no call goes on waiting. */
  putOff: returning()(z.void()),
  /** While it is locked, requests wait quietly. Unlocking raises the window if any do. */
  screenChanged: returning()(z.object({ locked: z.boolean() })),
  resumed: returning()(z.void()),
};

export const engineCalls = { ...settingsCalls, ...confirmCalls, ...systemCalls };

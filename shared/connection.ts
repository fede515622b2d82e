import { z } from 'zod';
import { addressKey } from './address.ts';
import { folderLimit, type FolderLimit } from './folder-limit.ts';
import { connectionPolicy } from './policy.ts';

export const scope = z.enum(['read', 'write', 'send']);
export type Scope = z.infer<typeof scope>;

export const PRESETS = {
  read: ['read'],
  draft: ['read', 'write'],
  send: ['read', 'write', 'send'],
} as const satisfies Record<string, Scope[]>;

/** What the user chooses for a connection. */
export const connectionSettings = z.object({
  name: z.string().trim().min(1, 'Give the connection a name.').max(60),
  scopes: z.array(scope).min(1, 'Choose at least one permission.'),
  /** By address, so that an account is found again when it is added again. Null reaches all, including later ones. */
  accountAddresses: z.array(z.string().overwrite(addressKey)).nullable(),
  seesSignInCodes: z.boolean(),
  expiresAt: z.number().nullable(),
  policy: connectionPolicy,
  /** Has an effect only while the mode is `allow`. */
  maySendWithoutAsking: z.boolean(),
  /** How long a send call waits for the answer in the window. */
  waitSeconds: z.int().min(1).max(1800),
  muted: z.boolean(),
});
export type ConnectionSettings = z.infer<typeof connectionSettings>;

export const DEFAULT_CONNECTION_SETTINGS: Omit<ConnectionSettings, 'name'> = {
  scopes: [...PRESETS.draft],
  accountAddresses: null,
  seesSignInCodes: false,
  expiresAt: null,
  policy: {},
  maySendWithoutAsking: false,
  waitSeconds: 45,
  muted: false,
};

/** The name of the tick for `seesSignInCodes`, by which agents point the user to it. */
export const SIGN_IN_CODES_TICK = 'Show sign-in codes and links';

/** As stored. Defaults belong here: in `connectionSettings` they would reset a setting at each partial update. */
export const connection = connectionSettings.extend({
  id: z.string(),
  createdAt: z.number(),
  seesSignInCodes: z.boolean().default(false),
  folderLimits: z.array(folderLimit),
});
export type Connection = z.infer<typeof connection>;

export function reachesAccount({ accountAddresses }: Pick<Connection, 'accountAddresses'>, email: string): boolean {
  return accountAddresses?.includes(addressKey(email)) ?? true;
}

/** What a caller can see. Anything outside it looks nonexistent. */
export interface Reach {
  accountIds: string[];
  folderLimits: FolderLimit[];
  /** Otherwise those in recent mail are withheld. */
  seesSignInCodes: boolean;
}

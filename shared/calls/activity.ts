import { z } from 'zod';
import { returning } from './call.ts';

/** Holds no mail text and no full address. */
export interface ActivityEntry {
  id: number;
  at: number;
  connectionId?: string;
  /** The connection's name at the time; absent for the user's own sends and for calls without a valid token. */
  connectionName?: string;
  /** A tool, or `send` for a change in the state of a send. */
  tool: string;
  ids: string[];
  /** `ok`, a refusal's code, a send's state, or `started` for a call that has not ended. */
  outcome: string;
  recipientCount?: number;
  recipientDomains?: string[];
  /** How many of the recipients had the message by then. */
  deliveredCount?: number;
  /** The rule of the policy that refused or held it. */
  rule?: string;
  undo?: 'available' | 'done';
}

/** How a message stood at one time. */
export type Standing = Pick<ActivityEntry, 'outcome' | 'recipientCount' | 'deliveredCount'>;

export interface ShownEntry extends ActivityEntry {
  /** Looked up in the mail for the screen, if asked for. It is never stored or exported. */
  subject?: string;
  /** On the line of a message: all that it has been through, oldest first. */
  history?: Standing[];
  /** On the line of a call that asked again for a message, and was only told how it stood. */
  repeated?: true;
}

export interface ActivityLog {
  entries: ShownEntry[];
  more: boolean;
  /** What the whole log can be filtered by. Revoked connections are among them. */
  tools: string[];
  connections: { id: string; name: string }[];
}

export interface ActivityDay {
  /** YYYY-MM-DD in local time. */
  day: string;
  calls: number;
  /** Messages that first reached someone on that day. */
  sends: number;
}

export const activityFilter = z.object({
  connectionId: z.string().optional(),
  tool: z.string().optional(),
  only: z.enum(['refusals', 'sends', 'changes']).optional(),
  since: z.number().optional(),
});
export type ActivityFilter = z.infer<typeof activityFilter>;

export const activityCalls = {
  /** Newest first. `before` is the id of the last entry already shown. */
  listActivity: returning<ActivityLog>()(
    activityFilter.extend({
      before: z.int().optional(),
      limit: z.int().min(1).max(5000).default(100),
      /** Gives one line for each message, which tells how it stands now, whichever of its entries matched. */
      folded: z.boolean().optional(),
      withSubjects: z.boolean().optional(),
    }),
  ),
  /** The last fourteen days, oldest first. */
  countActivity: returning<ActivityDay[]>()(activityFilter.pick({ connectionId: true })),
  undoActivity: returning()(z.object({ entryId: z.int() })),
};

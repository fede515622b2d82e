import { z } from 'zod';
import { DAY } from '../../shared/clock.ts';
import { Refusal } from '../../shared/refusal.ts';
import { KEPT_DAYS } from '../mail/drafts/tidy.ts';
import type { Mail } from '../mail/mail.ts';
import type { Item } from '../providers/collection-server.ts';
import type { Collections } from './collections.ts';
import { storedCollections, type Kind, type StoredCollection } from './copy.ts';

/** How to take back one write. */
const undoSteps = z.object({
  accountId: z.string(),
  collection: z.string(),
  href: z.string(),
  /** As the write left the item. Absent after a delete. */
  etag: z.string().optional(),
  /** Absent after a create. */
  version: z.object({ id: z.int() }).optional(),
});
export type UndoSteps = z.infer<typeof undoSteps>;

export interface Reversal {
  collection: StoredCollection;
  /** Absent if the write deleted the item. */
  current?: Item;
  /** Absent if the write created it. */
  earlier?: string;
}

export function keepItemVersion({ state, clock }: Mail, accountId: string, text: string): UndoSteps['version'] {
  const insert = state.prepare('INSERT INTO item_versions (account_id, created_at, text) VALUES (?, ?, ?)');
  return { id: Number(insert.run(accountId, clock.now(), text).lastInsertRowid) };
}

/** Forgets old versions, and those of removed accounts. */
export function tidyItemVersions({ state, accounts, clock }: Mail): void {
  state
    .prepare('DELETE FROM item_versions WHERE created_at < ? OR account_id NOT IN (SELECT value FROM json_each(?))')
    .run(clock.now() - KEPT_DAYS * DAY, JSON.stringify(accounts.all().map(({ id }) => id)));
}

/** The item as it was before a write, while that is kept. */
export function earlierText({ state }: Mail, steps: unknown): string | undefined {
  const version = undoSteps.safeParse(steps).data?.version;
  return (
    version && state.prepare<[number], string>('SELECT text FROM item_versions WHERE id = ?').pluck().get(version.id)
  );
}

/** Throws unless the item is still as the write left it. */
export async function prepareReversal(collections: Collections, kind: Kind, steps: unknown): Promise<Reversal> {
  const { accountId, collection: collectionHref, href, etag, version } = undoSteps.parse(steps);
  const { db } = collections.mail;
  const earlier = earlierText(collections.mail, steps);
  if (version && earlier === undefined) {
    throw new Refusal('too_late', `The earlier version is no longer kept. Postern keeps it for ${KEPT_DAYS} days.`);
  }
  const collection = storedCollections(db, kind, [accountId]).find((one) => one.href === collectionHref);
  const current = collection && (await collections.server(accountId, kind).read(href));
  if (!collection || current?.etag !== etag) throw new Refusal('too_late', 'It has been changed or deleted since.');
  return { collection, current, earlier };
}

import type { Account } from '../../shared/account.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { Undo } from '../../shared/undo.ts';
import { ItemChangedError, type Item } from '../providers/collection-server.ts';
import { noCollection, type Collections } from './collections.ts';
import { storedItems, type Kind, type StoredCollection, type StoredItem } from './copy.ts';
import { keepItemVersion, type UndoSteps } from './versions.ts';

export function requireEditable({ editable }: StoredCollection): void {
  if (!editable) throw new Refusal('not_allowed', 'The user can only read that calendar or address book.');
}

/** Where the account's new events or contacts go. Undefined if it has no such place. */
export async function primaryOf(
  collections: Collections,
  account: Account,
  kind: Kind,
): Promise<StoredCollection | undefined> {
  const { collections: all, doubts } = await collections.catchUp(kind, [account]);
  const doubt = doubts.get(account.id);
  if (doubt && all.length === 0) throw new Refusal('account_unavailable', doubt);
  return all.find(({ editable }) => editable);
}

export async function requirePrimary(
  collections: Collections,
  account: Account,
  kind: Kind,
): Promise<StoredCollection> {
  const primary = await primaryOf(collections, account, kind);
  if (!primary) throw noCollection(kind);
  return primary;
}

/** The item as the server has it. If that is not what the copy showed, the edit rests on old facts and is a conflict. */
export async function readUnchanged(collections: Collections, { collection, href, etag }: StoredItem): Promise<Item> {
  requireEditable(collection);
  const item = await collections.server(collection.accountId, collection.kind).read(href);
  if (item?.etag === etag) return item;
  await collections.refresh(collection.accountId, collection.kind);
  throw new ItemChangedError();
}

export interface Written {
  /** Absent after a delete, or if the copy could not be brought up to date. */
  id?: string;
  undo?: Undo;
}

/** Keeps the `earlier` text, makes a write, and then brings the copy up to date whatever came of it. */
export async function writeThrough(
  collections: Collections,
  collection: StoredCollection,
  earlier: string | undefined,
  write: () => Promise<string>,
): Promise<Written> {
  const { mail } = collections;
  const { accountId, kind } = collection;
  const version = earlier === undefined ? undefined : keepItemVersion(mail, accountId, earlier);
  const href = await write().finally(() => collections.refresh(accountId, kind));
  const [item] = storedItems(mail.db, [collection], { where: 'href = ?', values: [href] });
  const steps: UndoSteps = { accountId, collection: collection.href, href, etag: item?.etag, version };
  return { id: item?.id, undo: { kind, steps } };
}

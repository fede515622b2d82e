import { z } from 'zod';
import { addressKey } from './address.ts';
import { isAtOrBelow } from './folder-path.ts';

/** What tells a folder from any other that has had its name. */
const folderIdentity = z.object({
  /** Its row in the local copy. A row stands for one folder only, but goes when the copy is rebuilt. */
  row: z.int(),
  /** Outlasts a rebuild. Null where the server gives the folder none of its own. */
  uidValidity: z.number().nullable(),
});
export type FolderIdentity = z.infer<typeof folderIdentity>;

export const listedFolder = z.object({
  path: z.string(),
  delimiter: z.string(),
  /** Absent until the server has been asked about the folder, and so before it holds any mail. */
  identity: folderIdentity.optional(),
});
export type ListedFolder = z.infer<typeof listedFolder>;

const shownFolder = folderIdentity.extend({ path: z.string() });
export type ShownFolder = z.infer<typeof shownFolder>;

/** What a connection sees of an account in which it hides anything. By address, so that it outlasts the account. */
export const folderLimit = z.object({
  address: z.string().overwrite(addressKey),
  /** The paths that the user has hidden, each with all below it. */
  hidden: z.array(z.string()),
  /** The allow-list. The inbox needs no entry. */
  shown: z.array(shownFolder),
});
export type FolderLimit = z.infer<typeof folderLimit>;

export function limitFor(limits: FolderLimit[], email: string): FolderLimit | undefined {
  return limits.find(({ address }) => address === addressKey(email));
}

function isSameIdentity(one: FolderIdentity, other: FolderIdentity): boolean {
  return one.row === other.row || (one.uidValidity !== null && one.uidValidity === other.uidValidity);
}

function isSameFolder(one: ShownFolder, other: ShownFolder): boolean {
  return one.path === other.path && isSameIdentity(one, other);
}

function entriesFor(folders: ListedFolder[]): ShownFolder[] {
  return folders.flatMap(({ path, identity }) => (identity && path !== 'INBOX' ? { path, ...identity } : []));
}

/** Only a folder that is `shown` can be seen. One that is `waiting` is new or changed, and the user has yet to decide. */
export function standingOf(
  folder: ListedFolder,
  limit: FolderLimit | undefined,
): 'shown' | 'hidden' | 'waiting' | 'unidentified' {
  if (!limit) return 'shown';
  const { path, identity } = folder;
  if (limit.hidden.some((hidden) => isAtOrBelow(folder, hidden))) return 'hidden';
  if (path === 'INBOX') return 'shown';
  if (!identity) return 'unidentified';
  return limit.shown.some((entry) => entry.path === path && isSameIdentity(entry, identity)) ? 'shown' : 'waiting';
}

/** Allows these folders, and no others inside them. */
export function withShown(limit: FolderLimit, folders: ListedFolder[]): FolderLimit {
  const added = entriesFor(folders);
  const kept = limit.shown.filter((entry) => !added.some((one) => isSameFolder(one, entry)));
  return { ...limit, shown: [...kept, ...added] };
}

/** A tick beside a folder. It can allow only what was `onScreen`, as it was then. */
export interface FolderChoice {
  path: string;
  hidden: boolean;
  onScreen: ListedFolder[];
}

/** `limit` is undefined while the connection hides nothing in the account. */
export function afterChoice(
  address: string,
  limit: FolderLimit | undefined,
  { path, hidden, onScreen }: FolderChoice,
): FolderLimit {
  const leftVisible = onScreen.filter((folder) => standingOf(folder, limit) === 'shown');
  const before = withShown(limit ?? { address, hidden: [], shown: [] }, leftVisible);
  const others = before.hidden.filter((each) => each !== path);
  const inside = onScreen.filter((folder) => isAtOrBelow(folder, path));
  if (hidden) {
    // Also under any name that they had before, or renaming one back would show it.
    const barred = entriesFor(inside);
    const shown = before.shown.filter((entry) => !barred.some((one) => isSameIdentity(one, entry)));
    return { address, hidden: [...others, path], shown };
  }
  const after = { ...before, hidden: others };
  const uncovered = before.hidden.includes(path) ? inside : inside.filter((folder) => folder.path === path);
  return withShown(
    after,
    uncovered.filter((folder) => standingOf(folder, after) === 'waiting'),
  );
}

/** Whether the user has since hidden something that could be seen. Keeping a waiting folder hidden does not count. */
export function hidesMore(now: FolderLimit, then: FolderLimit | undefined): boolean {
  if (!then) return true;
  if (now.hidden.includes('INBOX') && !then.hidden.includes('INBOX')) return true;
  return then.shown.some((entry) => !now.shown.some((one) => isSameFolder(one, entry)));
}

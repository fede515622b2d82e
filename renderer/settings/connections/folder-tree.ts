import type { AccountOverview } from '../../../shared/calls/accounts.ts';

type Folder = AccountOverview['folders'][number];

export interface TreeRow {
  path: string;
  name: string;
  /** The paths of the folders that it is inside. */
  parents: string[];
  /** Hidden, and no longer on the server. */
  isGone?: true;
}

const byName = new Intl.Collator(undefined, { numeric: true });

/**
 * Folders in the order of a mail program's sidebar. It includes parents that hold no mail of their own, and hidden
 * folders that the server no longer lists, so that each can be ticked or unticked.
 */
export function folderTree(folders: Folder[], hidden: string[]): TreeRow[] {
  const rows = new Map<string, TreeRow>(hidden.map((path) => [path, { path, name: path, parents: [], isGone: true }]));
  for (const { path: whole, delimiter } of folders) {
    const names = delimiter ? whole.split(delimiter) : [whole];
    const parents: string[] = [];
    for (const [depth, name] of names.entries()) {
      const path = names.slice(0, depth + 1).join(delimiter);
      rows.set(path, { path, name: path === 'INBOX' ? 'Inbox' : name, parents: [...parents] });
      parents.push(path);
    }
  }

  const roles = new Map(folders.map(({ path, role }) => [path, role]));
  const rank = ({ path }: TreeRow): number => (roles.get(path) === 'inbox' ? 2 : Number(Boolean(roles.get(path))));
  const children = Map.groupBy(rows.values(), ({ parents }) => parents.at(-1));
  const below = (parent?: string): TreeRow[] =>
    (children.get(parent) ?? [])
      .toSorted((one, other) => rank(other) - rank(one) || byName.compare(one.name, other.name))
      .flatMap((row) => [row, ...below(row.path)]);
  return below();
}

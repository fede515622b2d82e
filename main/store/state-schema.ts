import { migrate, versionOf, type Database, type Migration } from './database.ts';
import { noteProblem } from './problems.ts';
import type { ProfileKey } from './profile-key.ts';
import { Seal } from './seal.ts';
import { initial } from './state-migrations/001-initial.ts';
import { drafts } from './state-migrations/002-drafts.ts';
import { shown } from './state-migrations/003-shown.ts';
import { itemVersions } from './state-migrations/004-item-versions.ts';
import { encrypted } from './state-migrations/005-encrypted.ts';
import { folderAllowList } from './state-migrations/006-folder-allow-list.ts';
import { reviewQueue } from './state-migrations/007-review-queue.ts';
import { auditSends } from './state-migrations/008-audit-sends.ts';

export interface StateContext {
  key: ProfileKey | undefined;
  /** mail.db, to read from. */
  mail: Database;
}

export const STATE_MIGRATIONS: Migration<StateContext>[] = [
  initial,
  drafts,
  shown,
  itemVersions,
  encrypted,
  folderAllowList,
  reviewQueue,
  auditSends,
];

/**
 * Checks the seal, migrates, and seals the result, so a migration may rewrite sealed records with plain SQL. Whatever
 * was wrong with the old seal is sealed in with them. Call inside `changeSchema`.
 */
export function upgradeState(db: Database, context: StateContext, damage?: string): void {
  if (versionOf(db) === 0) migrate(db, STATE_MIGRATIONS, context);
  const seal = new Seal(db, context.key);
  const doubt = seal.open();
  migrate(db, STATE_MIGRATIONS, context);
  if (doubt) noteProblem(db, 'seal', doubt);
  if (damage) noteProblem(db, 'damage', damage);
  seal.write(seal.checksumOfFile());
}

import { join } from 'node:path';
import { changeSchema, closing, connect, migrate, openDatabase, unlessDamaged, unlessGarbled } from './database.ts';
import type { Database, Vault } from './database.ts';
import { deleteDatabase, isSound, peek, replaceDatabase, STATE_COPY, STATE_DB } from './database-files.ts';
import { examine } from './encryption.ts';
import { describeLoss } from './loss-report.ts';
import { salvage, tablesOf, type Salvaged } from './salvage.ts';
import { storedSeal } from './seal.ts';
import { keepAside } from './set-aside.ts';
import { STATE_MIGRATIONS, upgradeState, type StateContext } from './state-schema.ts';

/** A file whose tables can at least be found. */
interface Source {
  file: string;
  key: Buffer | undefined;
  version: number;
  /** Undefined if the seal cannot be read. */
  generation?: number;
  isUnderOurKey: boolean;
}

function sourceAt({ dir, key }: Vault, name: string): Source | undefined {
  const file = join(dir, name);
  const found = examine(file, key);
  if (!('version' in found) || found.version <= 0) return undefined;
  if (!unlessDamaged(() => peek(file, found.key, tablesOf))?.includes('seal')) return undefined;
  const generation = unlessGarbled(() => peek(file, found.key, storedSeal))?.generation;
  return { file, key: found.key, version: found.version, generation, isUnderOurKey: found.form === 'keyed' };
}

function fill(db: Database, from: Source, copy: Source | undefined): Salvaged[] {
  return peek(from.file, from.key, (source) =>
    copy?.version === from.version
      ? peek(copy.file, copy.key, (spare) => salvage(db, source, spare))
      : salvage(db, source, undefined),
  );
}

/** Writes state.db anew. What `report` says is sealed into it, so no kill can come between the repair and its notice. */
function rewrite(
  vault: Vault,
  context: StateContext,
  [from, copy]: (Source | undefined)[],
  report: (tables: Salvaged[]) => string | undefined,
): void {
  replaceDatabase(join(vault.dir, STATE_DB), (newFile) =>
    closing(connect(newFile, vault.key), (db) => {
      db.pragma('secure_delete = ON');
      db.pragma('temp_store = MEMORY');
      changeSchema(db, () => {
        migrate(db, STATE_MIGRATIONS.slice(0, from?.version), context);
        const tables = from ? fill(db, from, copy) : [];
        upgradeState(db, context, report(tables));
      });
    }),
  );
}

/** The copy follows the file, so it can be ahead only if the file was put back. */
function isBehind(state: Source, copy: Source): boolean {
  return copy.isUnderOurKey && (!state.isUnderOurKey || (state.generation ?? Infinity) < (copy.generation ?? 0));
}

/** Leaves a state.db that is sound and under the profile's key, or none if the profile is new. */
function mend(vault: Vault, context: StateContext): void {
  const file = join(vault.dir, STATE_DB);
  const [state, copy] = [sourceAt(vault, STATE_DB), sourceAt(vault, STATE_COPY)];
  const isMissing = examine(file, vault.key).form === 'absent';
  const isCurrent = state && !(copy && isBehind(state, copy));
  const looksSound = isCurrent && isSound(file, state.key);
  if (looksSound && state.isUnderOurKey) return undefined;
  if (isMissing && !copy) return deleteDatabase(file);

  const kept = (): string =>
    isMissing ? '' : ` The old file is kept, encrypted, as ${keepAside(vault, file)} in the profile.`;
  if (isCurrent) {
    return rewrite(vault, context, [state, copy], (tables) =>
      looksSound && tables.every(({ lost }) => lost?.length === 0)
        ? undefined
        : `Postern’s saved settings were damaged. ${describeLoss(tables)}${kept()}`,
    );
  }
  const cause = `Postern’s saved settings were ${isMissing ? 'missing' : state ? 'replaced by an older copy' : 'damaged'}`;
  return rewrite(vault, context, [copy], (tables) =>
    copy
      ? `${cause}, so it has gone back to its last good copy. ${describeLoss(tables, 'All that it held is back.')}${kept()}`
      : `${cause}, and there was no good copy. Lost: all accounts, connections, the policy, Outbox and Activity.${kept()}`,
  );
}

/** The user's own data: nothing in it can be fetched again. */
export function openStateDb(vault: Vault, context: StateContext): Database {
  mend(vault, context);
  const upgrade = (db: Database): void => upgradeState(db, context);
  return openDatabase(vault, STATE_DB, { latestVersion: STATE_MIGRATIONS.length, synchronous: 'FULL', upgrade });
}

import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { closing, connect, type Vault } from './database.ts';
import { deleteDatabase, filesOf, replaceDatabase } from './database-files.ts';

const KEPT = /^kept-.*\.db$/;
/** As version 0.1.0 named them. */
const PLAIN = /^damaged-.*-state\.db$/;

const timestamp = (time: Date): string => time.toISOString().replaceAll(':', '');

/**
 * Keeps the bytes of a database that Postern is about to replace, and gives the name of the file that holds them. They
 * go inside a new database, since a damaged one cannot be encrypted where it is.
 */
export function keepAside({ dir, key }: Vault, file: string): string {
  // Named by the file's last change, so that a repair which keeps failing does not fill the disk with copies.
  const name = `kept-${timestamp(statSync(file).ctime)}-${basename(file)}`;
  if (existsSync(join(dir, name))) return name;
  replaceDatabase(join(dir, name), (newFile) =>
    closing(connect(newFile, key), (db) => {
      db.exec('CREATE TABLE files (name TEXT PRIMARY KEY, bytes BLOB NOT NULL) STRICT');
      const insert = db.prepare('INSERT INTO files VALUES (?, ?)');
      for (const each of filesOf(file)) insert.run(basename(each), readFileSync(each));
    }),
  );
  return name;
}

export function encryptPlainLeftovers(vault: Vault): void {
  for (const name of readdirSync(vault.dir).filter((each) => PLAIN.test(each))) {
    keepAside(vault, join(vault.dir, name));
    deleteDatabase(join(vault.dir, name));
  }
}

export function keptFiles(dir: string): string[] {
  return readdirSync(dir).filter((name) => KEPT.test(name));
}

export function deleteKeptFiles(dir: string): void {
  for (const name of keptFiles(dir)) rmSync(join(dir, name));
}

/** For databases whose key is gone. Should it turn up, they can be moved back. */
export function moveOutOfTheWay(dir: string, names: string[]): void {
  const folder = join(dir, `before-${timestamp(new Date())}`);
  for (const file of names.flatMap((name) => filesOf(join(dir, name)))) {
    if (!existsSync(folder)) mkdirSync(folder, { mode: 0o700 });
    renameSync(file, join(folder, basename(file)));
  }
}

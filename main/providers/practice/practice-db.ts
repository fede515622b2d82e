import { openMigrated, type Database, type Vault } from '../../store/database.ts';
import { inventContacts } from './invented-contacts.ts';
import { inventEvents } from './invented-events.ts';
import { inventMail } from './invented-mail.ts';
import { PRACTICE_FOLDERS } from './letter.ts';

const MIGRATIONS = [
  `CREATE TABLE folders (
    path TEXT PRIMARY KEY,
    uid_validity INTEGER NOT NULL,
    uid_next INTEGER NOT NULL DEFAULT 1,
    modseq INTEGER NOT NULL DEFAULT 1
  ) STRICT;
  CREATE TABLE messages (
    path TEXT NOT NULL REFERENCES folders,
    uid INTEGER NOT NULL,
    modseq INTEGER NOT NULL,
    flags TEXT NOT NULL, -- a JSON array
    received_at INTEGER NOT NULL,
    raw BLOB NOT NULL,
    PRIMARY KEY (path, uid)
  ) STRICT;`,
  'CREATE TABLE items (href TEXT PRIMARY KEY, collection TEXT NOT NULL, text TEXT NOT NULL) STRICT;',
];

export interface StoredMessage {
  flags: string[];
  receivedAt: number;
  raw: Buffer;
}

export function addFolder(db: Database, path: string, now: number): void {
  const unusedNumber = 'max(?, (SELECT coalesce(max(uid_validity), 0) + 1 FROM folders))';
  const insert = db.prepare(`INSERT OR IGNORE INTO folders (path, uid_validity) VALUES (?, ${unusedNumber})`);
  insert.run(path, Math.floor(now / 1000));
}

export function nextModseq(db: Database, path: string): number {
  return Number(db.prepare('UPDATE folders SET modseq = modseq + 1 WHERE path = ? RETURNING modseq').pluck().get(path));
}

/** Returns its UID. */
export function addMessage(db: Database, path: string, { flags, receivedAt, raw }: StoredMessage): number {
  const takeUid = db.prepare('UPDATE folders SET uid_next = uid_next + 1 WHERE path = ? RETURNING uid_next - 1');
  const uid = Number(takeUid.pluck().get(path));
  const insert = db.prepare('INSERT INTO messages VALUES (?, ?, ?, ?, ?, ?)');
  insert.run(path, uid, nextModseq(db, path), JSON.stringify(flags), receivedAt, raw);
  return uid;
}

/** An event or a contact. It takes the place of one with the same href. */
export function addItem(db: Database, collection: string, href: string, text: string): void {
  db.prepare('INSERT OR REPLACE INTO items VALUES (?, ?, ?)').run(href, collection, text);
}

export function openPracticeDb(vault: Vault, name: string): Database {
  return openMigrated(vault, name, MIGRATIONS);
}

/** Gives a new file its folders, mail, events and contacts, all at once. A file that has folders is left alone. */
export async function fillIfNew(db: Database, now: number): Promise<void> {
  if (db.prepare('SELECT 1 FROM folders').get()) return;
  const messages = await inventMail(now);
  if (!db.open) return;
  db.transaction(() => {
    for (const path of Object.keys(PRACTICE_FOLDERS)) addFolder(db, path, now);
    for (const message of messages) addMessage(db, message.folder, message);
    inventEvents(now).forEach((text, index) => addItem(db, 'Calendar', `event-${index}`, text));
    inventContacts().forEach((text, index) => addItem(db, 'Contacts', `contact-${index}`, text));
  })();
}

import type { Database } from './database.ts';

interface SchemaEntry {
  type: string;
  name: string;
  sql: string;
  /** 0 for what has no pages of its own. */
  rootpage: number;
}

/** Fills an empty database with all that is in the one attached to it as `source`, row by row. */
export function copyAttached(db: Database): void {
  const schema = db
    .prepare<[], SchemaEntry>(`SELECT * FROM source.sqlite_schema WHERE sql NOT NULL ORDER BY rootpage > 0, rowid`)
    .all()
    .filter(({ name }) => !name.startsWith('sqlite_stat'));
  const isMade = db.prepare('SELECT 1 FROM main.sqlite_schema WHERE name = ?');
  const columnsOf = db
    .prepare<[string], string>(`SELECT '"' || name || '"' FROM pragma_table_info(?, 'source')`)
    .pluck();
  const make = (...types: string[]): void => {
    for (const { name, sql } of types.flatMap((type) => schema.filter((entry) => entry.type === type))) {
      // A search index makes its own tables, and AUTOINCREMENT makes sqlite_sequence.
      if (name !== 'sqlite_sequence' && !isMade.get(name)) db.exec(sql);
    }
  };
  const stored = schema.filter(({ type, rootpage }) => type === 'table' && rootpage > 0).map(({ name }) => name);

  db.pragma('foreign_keys = OFF');
  // Allows writing to the search index's tables.
  db.unsafeMode(true);
  db.transaction(() => {
    make('table', 'index');
    // The counters go last, since filling the other tables moves them.
    for (const table of stored.toSorted((a, b) => Number(a === 'sqlite_sequence') - Number(b === 'sqlite_sequence'))) {
      const columns = columnsOf.all(table).join();
      db.exec(
        `DELETE FROM main."${table}"; INSERT INTO main."${table}" (${columns}) SELECT ${columns} FROM source."${table}"`,
      );
    }
    make('view', 'trigger');
    db.pragma(`user_version = ${Number(db.pragma('source.user_version', { simple: true }))}`);
  })();
}

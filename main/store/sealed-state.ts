import { z } from 'zod';
import { SECOND } from '../../shared/clock.ts';
import type { Database } from './database.ts';
import { describeMending } from './loss-report.ts';
import { mendRecord, type Mending } from './mend-record.ts';
import { PROBLEM, withSentence, type ProblemKind } from './problems.ts';
import type { ProfileKey } from './profile-key.ts';
import { Seal, sealedRows, writeSealedRow, type SealedRow } from './seal.ts';

/** One kind of sealed record. Values are shared, so treat them as read-only and `put` a changed copy. */
export interface Records<Value> {
  get(id: string): Value | undefined;
  all(): Value[];
  put(id: string, value: Value): void;
  delete(id: string): void;
}

interface HeldRow extends SealedRow {
  parsed?: { value: unknown };
}

const storedJson = z.string().transform((text, context): unknown => {
  try {
    return JSON.parse(text);
  } catch {
    context.addIssue({ code: 'custom', message: 'Not JSON' });
    return z.NEVER;
  }
});

/**
 * Everything that decides a send. The records are read once, checked against the seal and then served from memory, so
 * a change to the file never takes effect unnoticed: it sets `problem`, which stays until the user accepts the state.
 */
export class SealedState {
  readonly db: Database;
  readonly #seal: Seal;
  readonly #lastGood: SealedRow[];
  /** Records that cannot be mended. They stay in the file, unused, until the user accepts their loss. */
  readonly #unreadable: SealedRow[] = [];
  readonly #rows = new Map<string, Map<string, HeldRow>>();
  readonly #problems: Records<string>;
  readonly #listeners: ((kind: string) => void)[] = [];
  readonly #busyKinds = new Set<string>();
  #anchorTimer: NodeJS.Timeout | undefined;
  #checksum = 0n;
  /** Set inside a transaction: what it changed, and how to take that back. */
  #changes: { kind: string; revert(): void }[] | undefined;

  constructor(db: Database, key: ProfileKey | undefined, lastGood: SealedRow[]) {
    this.db = db;
    this.#seal = new Seal(db, key);
    this.#lastGood = lastGood;
    this.#problems = this.#access(PROBLEM, z.string());
    for (const row of sealedRows(db)) this.#hold(row.kind, row.id, row);
    const doubt = this.#seal.open();
    this.transaction(() => {
      if (doubt) this.report('seal', doubt);
      this.#changes?.push({ kind: 'seal', revert() {} });
    });
  }

  /** Set while nothing may be sent. It is for the user's eyes. */
  get problem(): string | undefined {
    return [this.#problems.get('damage'), this.#problems.get('seal')].filter(Boolean).join(' ') || undefined;
  }

  /** The records may not be the last that Postern wrote, so no connection and no approval in them can be relied on. */
  get inDoubt(): boolean {
    return this.#problems.get('seal') !== undefined;
  }

  report(kind: ProblemKind, sentence: string): void {
    this.#problems.put(kind, withSentence(this.#problems.get(kind), sentence));
  }

  accept(): void {
    this.transaction(() => {
      for (const { kind, id } of this.#unreadable) {
        if (this.#rowsOf(kind).get(id)?.parsed?.value === undefined) this.#change(kind, id, undefined);
      }
      this.#problems.delete('seal');
      this.#problems.delete('damage');
    });
    this.#unreadable.length = 0;
  }

  /** Reads the file again. A change made while Postern runs is overwritten from memory, and sets `problem`. */
  verify(): void {
    if (this.#seal.holds(this.#checksum)) return;
    this.transaction(() => {
      this.db.exec('DELETE FROM sealed_records');
      for (const rows of this.#rows.values()) for (const row of rows.values()) writeSealedRow(this.db, row);
      this.report('damage', 'Postern’s saved settings were changed outside Postern, and it has changed them back.');
    });
  }

  /** Resolves once the keychain knows the current generation; from then on no older copy of the file is accepted. */
  anchor(): Promise<void> {
    clearTimeout(this.#anchorTimer);
    this.#anchorTimer = undefined;
    return this.#seal.anchor();
  }

  /** Proves that Postern wrote a text that is stored outside the records. */
  tag(text: string): string {
    return this.#seal.tag(text);
  }

  /** Called after each commit, once for each kind of record that it changed. */
  onChange(listener: (kind: string) => void): void {
    this.#listeners.push(listener);
  }

  /**
   * A record that fails `schema` is mended or else passed over, and either sets `problem`. A `busy` kind changes with
   * every read, so the keychain hears of it within a second rather than at once.
   */
  records<Value>(
    kind: string,
    schema: z.ZodType<Value>,
    { busy, ...mending }: Mending<Value> & { busy?: true } = {},
  ): Records<Value> {
    if (busy) this.#busyKinds.add(kind);
    const records = this.#access(kind, schema);
    for (const row of [...this.#rowsOf(kind).values()].filter(({ id }) => records.get(id) === undefined)) {
      this.transaction(() => this.#mend(row, schema, mending));
    }
    return records;
  }

  /** Commits records, the seal and any other statement on `db` together. `work` must be synchronous. */
  transaction<Result>(work: () => Result): Result {
    if (this.#changes) return work();
    const changes: { kind: string; revert(): void }[] = (this.#changes = []);
    let result: Result;
    try {
      let sealCommitted: (() => void) | undefined;
      result = this.db.transaction(() => {
        const outcome = work();
        if (changes.length > 0) sealCommitted = this.#seal.write(this.#checksum);
        return outcome;
      })();
      sealCommitted?.();
    } catch (error) {
      for (const change of changes.toReversed()) change.revert();
      throw error;
    } finally {
      this.#changes = undefined;
    }
    // Whoever must be sure of the keychain awaits anchor() and gets the failure there.
    const anchor = (): void => void this.anchor().catch(() => {});
    if (changes.some(({ kind }) => !this.#busyKinds.has(kind))) anchor();
    else if (changes.length > 0) this.#anchorTimer ??= setTimeout(anchor, SECOND).unref();
    for (const kind of new Set(changes.map((change) => change.kind))) {
      for (const listener of this.#listeners) listener(kind);
    }
    return result;
  }

  /** Inside a transaction, for a change to memory that must be taken back if it does not commit. */
  onRollback(kind: string, revert: () => void): void {
    this.#changes?.push({ kind, revert });
  }

  #access<Value>(kind: string, schema: z.ZodType<Value>): Records<Value> {
    const stored = storedJson.pipe(schema);
    const read = (row: HeldRow | undefined): Value | undefined => {
      if (row) row.parsed ??= { value: stored.safeParse(row.json).data };
      return row?.parsed?.value as Value | undefined;
    };
    return {
      get: (id) => read(this.#rowsOf(kind).get(id)),
      all: () => [...this.#rowsOf(kind).values()].map(read).filter((value) => value !== undefined),
      put: (id, value) => this.#change(kind, id, { kind, id, json: JSON.stringify(schema.parse(value)) }),
      delete: (id) => this.#change(kind, id, undefined),
    };
  }

  #mend<Value>(row: SealedRow, schema: z.ZodType<Value>, mending: Mending<Value>): void {
    const { kind, id } = row;
    const earlier = this.#lastGood.find((each) => each.kind === kind && each.id === id);
    const [stored, lastGood] = [row, earlier].map((each) => storedJson.safeParse(each?.json).data);
    const mended = mendRecord(schema, stored, lastGood, mending);
    if (mended) this.#change(kind, id, { kind, id, json: JSON.stringify(mended.value) });
    else this.#unreadable.push(row);
    this.report('seal', describeMending(kind, mended?.lostFields));
  }

  #change(kind: string, id: string, row: SealedRow | undefined): void {
    this.transaction(() => {
      if (row) writeSealedRow(this.db, row);
      else this.db.prepare('DELETE FROM sealed_records WHERE kind = ? AND id = ?').run(kind, id);
      const previous = this.#hold(kind, id, row);
      this.onRollback(kind, () => this.#hold(kind, id, previous));
    });
  }

  /** Puts a row in memory, or takes it out, and returns the one that it replaces. */
  #hold(kind: string, id: string, row: HeldRow | undefined): HeldRow | undefined {
    const rows = this.#rowsOf(kind);
    const previous = rows.get(id);
    if (previous) this.#checksum ^= this.#seal.weigh(previous);
    if (row) this.#checksum ^= this.#seal.weigh(row);
    if (row) rows.set(id, row);
    else rows.delete(id);
    return previous;
  }

  #rowsOf(kind: string): Map<string, HeldRow> {
    const rows = this.#rows.get(kind) ?? new Map<string, HeldRow>();
    this.#rows.set(kind, rows);
    return rows;
  }
}
